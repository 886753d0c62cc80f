package io.accesslog.core.table;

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
    text.set(bytes, start, end, false);
    line.decoder.toUtf8(text);
    matcher.reset(new String(text.bytes, text.start, text.length(), StandardCharsets.UTF_8));
    cause = NO_MATCH;
    try {
      if (!matcher.matches()) {
        return Fit.NONE;
      }
    } catch (StackOverflowError e) {
      // java.util.regex recurses once for each repeat of a group.
      cause = TOO_DEEP;
      return Fit.NONE;
    }
    for (int i = 0; i < matcher.groupCount(); i++) {
      String group = matcher.group(i + 1);
      line.spans[i] = group == null ? Span.ABSENT : copy(group.getBytes(line.charset));
    }
    line.copy = line.scratch.array();
    return Fit.WHOLE;
  }

  Cause cause() {
    return cause;
  }

  private long copy(byte[] group) {
    int trim = Enclosure.isEnclosed(group, 0, group.length) ? 1 : 0;
    int mark = line.scratch.length();
    line.scratch.append(group, trim, group.length - trim);
    return Span.unchecked(mark, line.scratch.length());
  }
}
