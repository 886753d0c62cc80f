package io.accesslog.core.match.regex;

import io.accesslog.core.match.Cause;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.Match;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Enclosure;
import io.accesslog.core.text.Span;
import io.accesslog.core.time.LoggedTime;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a line by {@code input.regex}: a span for each group, without its quotes or brackets. */
final class RegexMatcher implements LineMatcher {
  private static final Cause NO_MATCH = new Cause("line: expected a match of input.regex");
  private static final Cause TOO_DEEP = new Cause("line: too long for input.regex to match");

  private final Matcher matcher;
  private final CharsetDecoder decoder;
  private final long[] spans;
  private Cause cause = NO_MATCH;

  /** For a line that is not ASCII, the index of each character's first byte. */
  private int[] indexes = {};

  RegexMatcher(Pattern pattern, Charset charset) {
    matcher = pattern.matcher("");
    decoder = charset.newDecoder();
    spans = new long[matcher.groupCount() + 1];
    spans[matcher.groupCount()] = Span.ABSENT;
  }

  @Override
  public Match match(byte[] bytes, int start, int end) {
    boolean ascii = Bytes.skipAscii(bytes, start, end) == end;
    if (!matches(
        ascii
            ? new String(bytes, start, end - start, StandardCharsets.ISO_8859_1)
            : decode(bytes, start, end))) {
      return Match.NONE;
    }
    boolean plain = ascii && Bytes.indexOf(bytes, start, end, '\\') == end;
    for (int group = 1; group < spans.length; group++) {
      int from = matcher.start(group);
      int to = matcher.end(group);
      spans[group - 1] =
          from < 0
              ? Span.ABSENT
              : ascii
                  ? inside(bytes, start + from, start + to, plain)
                  : inside(bytes, indexes[from], indexes[to], false);
    }
    return Match.WHOLE;
  }

  @Override
  public long[] spans() {
    return spans;
  }

  @Override
  public @Nullable LoggedTime time(int slot) {
    return null;
  }

  @Override
  public @Nullable LoggedTime eventTime() {
    return null;
  }

  @Override
  public int tailStart() {
    throw new IllegalStateException("A regex leaves no tail");
  }

  @Override
  public Cause cause() {
    return cause;
  }

  @Override
  public int errorPosition() {
    return -1;
  }

  private boolean matches(String input) {
    cause = NO_MATCH;
    try {
      return matcher.reset(input).matches();
    } catch (StackOverflowError e) {
      // java.util.regex recurses once for each repeat of a group.
      cause = TOO_DEEP;
      return false;
    }
  }

  /** A character at a time, to fill {@link #indexes}. A byte with no meaning is U+FFFD. */
  private String decode(byte[] bytes, int start, int end) {
    ByteBuffer in = ByteBuffer.wrap(bytes, start, end - start);
    char[] chars = new char[end - start + 2];
    indexes = indexes.length < chars.length ? new int[chars.length] : indexes;
    int length = 0;
    while (in.hasRemaining()) {
      int index = in.position();
      CharBuffer out = CharBuffer.wrap(chars, length, 1);
      if (decoder.reset().decode(in, out, true).isOverflow() && out.position() == length) {
        out = CharBuffer.wrap(chars, length, 2);
        decoder.reset().decode(in, out, true);
      }
      if (out.position() == length) {
        in.get();
        out.put('\uFFFD');
      }
      Arrays.fill(indexes, length, out.position(), index);
      length = out.position();
    }
    indexes[length] = end;
    return new String(chars, 0, length);
  }

  private static long inside(byte[] bytes, int start, int end, boolean plain) {
    int margin = Enclosure.isEnclosed(bytes, start, end) ? 1 : 0;
    return Span.of(start + margin, end - margin, plain);
  }
}
