package io.accesslog.core.table;

import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.bytes.Enclosure;
import io.accesslog.core.scan.Cause;
import io.accesslog.core.scan.Fit;
import io.accesslog.core.scan.Span;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a line by {@code input.regex}: a span for each group, without its quotes or brackets. */
final class RegexScanner {
  private static final Cause NO_MATCH = new Cause("line: expected a match of input.regex");
  private static final Cause TOO_DEEP = new Cause("line: too long for input.regex to match");

  private final Matcher matcher;
  private final Line line;
  private final Value text = new Value();
  private Cause cause = NO_MATCH;

  RegexScanner(Pattern pattern, Line line) {
    matcher = pattern.matcher("");
    this.line = line;
    line.spans = new long[matcher.groupCount() + 1];
    line.spans[matcher.groupCount()] = Span.ABSENT;
  }

  Fit scan(byte[] bytes, int start, int end) {
    boolean ascii = Bytes.skipAscii(bytes, start, end) == end;
    text.set(bytes, start, end, ascii);
    line.decoder.toUtf8(text);
    if (!matches(new String(text.bytes, text.start, text.length(), StandardCharsets.UTF_8))) {
      return Fit.NONE;
    }
    // In ASCII a character is a byte, so the groups can stay where they are.
    boolean plain = ascii && Bytes.indexOf(bytes, start, end, '\\') == end;
    for (int group = 1; group < line.spans.length; group++) {
      int from = matcher.start(group);
      line.spans[group - 1] =
          from < 0
              ? Span.ABSENT
              : ascii
                  ? inside(bytes, start + from, start + matcher.end(group), plain)
                  : copy(group);
    }
    line.groups = ascii ? bytes : line.scratch.array();
    return Fit.WHOLE;
  }

  Cause cause() {
    return cause;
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

  private long copy(int group) {
    int mark = line.scratch.length();
    line.scratch.append(matcher.group(group).getBytes(line.charset));
    return inside(line.scratch.array(), mark, line.scratch.length(), false);
  }

  private static long inside(byte[] bytes, int start, int end, boolean plain) {
    int margin = Enclosure.isEnclosed(bytes, start, end) ? 1 : 0;
    return Span.of(start + margin, end - margin, plain);
  }
}
