package io.accesslog.core.match.regex;

import io.accesslog.core.match.Cause;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.Match;
import io.accesslog.core.match.regex.Backtracker.Outcome;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Enclosure;
import io.accesslog.core.text.Pairs;
import io.accesslog.core.text.Span;
import io.accesslog.core.time.LoggedTime;
import org.jspecify.annotations.Nullable;

/** Reads a line by {@code input.regex}: a span for each group, without its quotes or brackets. */
final class RegexMatcher implements LineMatcher {
  private static final Cause NO_MATCH = new Cause("line: expected a match of input.regex");
  private static final Cause TOO_LONG = new Cause("line: too long for input.regex to match");
  private static final long ONES = Bytes.repeat(1);
  private static final long BACKSLASHES = Bytes.repeat('\\');

  private final GroupFinder finder;
  private final @Nullable ByteRegex regex;
  private final long[] spans;
  private Cause cause = NO_MATCH;

  RegexMatcher(GroupFinder finder, @Nullable ByteRegex regex, int groups) {
    this.finder = finder;
    this.regex = regex;
    spans = new long[groups + 1];
    spans[groups] = Span.ABSENT;
  }

  @Override
  public Match match(byte[] bytes, int start, int end) {
    boolean plain = isPlain(bytes, start, end);
    boolean ascii = plain || Bytes.skipAscii(bytes, start, end) == end;
    Outcome outcome = finder.find(bytes, start, end, ascii);
    if (outcome != Outcome.MATCH) {
      cause = outcome == Outcome.NO_MATCH ? NO_MATCH : TOO_LONG;
      return Match.NONE;
    }
    int[] edges = finder.edges;
    for (int group = 0; group < spans.length - 1; group++) {
      int from = edges[Program.startEdge(group)];
      int to = edges[Program.endEdge(group)];
      if (from < 0) {
        spans[group] = Span.ABSENT;
      } else {
        int margin = isOnePair(group, bytes, from, to) ? 1 : 0;
        spans[group] = span(bytes, from + margin, to - margin, plain);
      }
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

  private boolean isOnePair(int group, byte[] bytes, int start, int end) {
    if (regex != null && !regex.mayHoldSeveralPairs[group]) {
      return regex.mayBeEnclosed[group] && Enclosure.isEnclosed(bytes, start, end);
    }
    return Pairs.isOnePair(bytes, start, end);
  }

  private static long span(byte[] bytes, int start, int end, boolean plainLine) {
    if (Span.isDash(bytes, start, end)) {
      return Span.of(start, end, Span.MISSING);
    }
    return Span.of(start, end, plainLine || isPlain(bytes, start, end));
  }

  /** Whether the range is ASCII with no backslash. */
  private static boolean isPlain(byte[] bytes, int start, int end) {
    long marks = 0;
    int i = start;
    for (; i <= end - Long.BYTES; i += Long.BYTES) {
      long word = Bytes.word(bytes, i);
      // Among ASCII bytes, only a backslash borrows.
      marks |= word | ((word ^ BACKSLASHES) - ONES);
    }
    long rest = Bytes.paddedWord(bytes, i) & ~(-1L << (8 * (end - i)));
    return ((marks | rest | Bytes.zeroBytes(rest ^ BACKSLASHES)) & Bytes.HIGH_BITS) == 0;
  }
}
