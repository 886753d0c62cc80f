package io.accesslog.core.detect;

import io.accesslog.core.format.Field;
import io.accesslog.core.format.Trait;
import io.accesslog.core.ip.IpAddress;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.LinePattern;
import io.accesslog.core.match.Match;
import io.accesslog.core.match.json.JsonPattern;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Slice;
import io.accesslog.core.text.Span;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A preset, or one of its variants, to try on messages. Not thread-safe. */
final class Candidate {
  private static final Pattern HOST = Pattern.compile("[\\w.*~\\P{ASCII}-]*(:\\d+)?");

  final String preset;
  final LineMatcher matcher;
  private final LinePattern pattern;
  private final IpAddress address = new IpAddress();

  Candidate(String preset, LinePattern pattern) {
    this.preset = preset;
    this.pattern = pattern;
    matcher = pattern.newMatcher();
  }

  /** How this preset reads the message, or null if it does not, or only by taking junk. */
  @Nullable Reading read(Message message) {
    Slice text = message.text;
    if (pattern instanceof JsonPattern) {
      int keys = ((JsonPattern) pattern).keysIn(text.bytes, text.start, text.end);
      return keys == 0 ? null : new Reading(this, message.wrappers, Reading.Quality.WHOLE, keys);
    }
    Match match = matcher.match(text.bytes, text.start, text.end);
    if (match == Match.NONE || startsWithJunk(text.bytes)) {
      return null;
    }
    if (match == Match.WITH_TAIL) {
      return new Reading(
          this, message.wrappers, Reading.Quality.WITH_TAIL, matcher.tailStart() - text.end);
    }
    Reading.Quality quality =
        isStretched(text.bytes) ? Reading.Quality.STRETCHED : Reading.Quality.WHOLE;
    return new Reading(this, message.wrappers, quality, 0);
  }

  /** Quicker than {@link #read}, for a line that follows one which this preset read best. */
  boolean readsWhole(Slice text) {
    return matcher.match(text.bytes, text.start, text.end) == Match.WHOLE
        && (pattern instanceof JsonPattern
            || !(startsWithJunk(text.bytes) || isStretched(text.bytes)));
  }

  /** After a match, whether a value only fits by taking in what looks like other fields. */
  private boolean isStretched(byte[] bytes) {
    for (Field field : pattern.fields()) {
      long span = matcher.spans()[pattern.slotOf(field)];
      if (span == Span.ABSENT) {
        continue;
      }
      int end = Span.end(span);
      int odd = Bytes.indexOf(bytes, Span.start(span), end, field.is(Trait.USER) ? ' ' : '"');
      if (odd < end && (odd == 0 || bytes[odd - 1] != '\\')) {
        return true;
      }
    }
    return false;
  }

  /** A host name at a line's start would take any wrapper's last word. */
  private boolean startsWithJunk(byte[] bytes) {
    Field first = pattern.fields().get(0);
    long span = matcher.spans()[pattern.slotOf(first)];
    if (span == Span.ABSENT
        || !(first.name().equals("host") || first.name().equals("server_name"))) {
      return false;
    }
    int start = Span.start(span);
    int end = Span.end(span);
    return !address.parse(bytes, start, end)
        && !HOST.matcher(new String(bytes, start, end - start, StandardCharsets.ISO_8859_1))
            .matches();
  }
}
