package io.accesslog.core.detect;

import io.accesslog.core.format.Field;
import io.accesslog.core.format.Trait;
import io.accesslog.core.ip.IpAddress;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.LinePattern;
import io.accesslog.core.match.Match;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Slice;
import io.accesslog.core.text.Span;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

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

  /** Like the matcher, but a reading that starts with junk is none. */
  Match match(Slice message) {
    Match match = matcher.match(message.bytes, message.start, message.end);
    return match != Match.NONE && startsWithJunk(message.bytes) ? Match.NONE : match;
  }

  /** After a match, whether a value only fits by taking in what looks like other fields. */
  boolean isStretched(byte[] bytes) {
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
