package io.accesslog.core.match.layout;

import io.accesslog.core.format.Trait;
import io.accesslog.core.match.Cause;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.Match;
import io.accesslog.core.match.layout.Step.Kind;
import io.accesslog.core.text.Escape;
import io.accesslog.core.text.Span;
import io.accesslog.core.time.LoggedTime;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a layout's fields in a line, as offsets into the caller's buffer. Not thread-safe.
 *
 * <p>Most lines fit on the first walk. For the rest it tries each other place where a value could
 * end, and takes a reading only if it is the only one. That search has a budget in proportion to
 * the line, so time is linear whatever the line holds.
 */
final class LayoutMatcher implements LineMatcher {
  private static final int NO_END = -1;

  private final Layout layout;
  private final Step[] steps;
  private final StepWalker walker;
  private final ValueEnds line;
  private final long[] spans;
  private final long[] keptSpans;
  private final Map<StepFailure, @Nullable Cause[]> causes = new EnumMap<>(StepFailure.class);
  private int keptPosition;
  private int stretchedEnd;
  private long budget;

  LayoutMatcher(Layout layout) {
    this.layout = layout;
    steps = layout.steps;
    walker = new StepWalker(layout);
    line = walker.line;
    spans = walker.spans;
    keptSpans = new long[spans.length];
    for (StepFailure failure : StepFailure.values()) {
      causes.put(failure, new Cause[steps.length]);
    }
  }

  @Override
  public Match match(byte[] bytes, int start, int end) {
    Match match = walker.walk(bytes, start, end, false);
    return match == Match.WHOLE ? match : search(match, end - start);
  }

  @Override
  public int matchToBreak(byte[] bytes, int start, int limit) {
    boolean whole = walker.walk(bytes, start, limit, true) == Match.WHOLE;
    return whole && walker.position < limit ? walker.position : -1;
  }

  @Override
  public long[] spans() {
    return spans;
  }

  @Override
  public @Nullable LoggedTime time(int slot) {
    LoggedTime time = walker.times[slot];
    if (time == walker.times[layout.eventSteps.length > 0 ? layout.eventSteps[0] : slot]) {
      for (int piece : layout.eventSteps) {
        if (isMissing(spans[piece])) {
          return null;
        }
      }
    }
    return isMissing(spans[slot]) ? null : time;
  }

  @Override
  public @Nullable LoggedTime eventTime() {
    return time(layout.eventSteps[0]);
  }

  @Override
  public int tailStart() {
    return walker.position + 1;
  }

  @Override
  public int errorPosition() {
    return walker.failedPosition;
  }

  @Override
  public Cause cause() {
    @Nullable Cause[] byStep = Objects.requireNonNull(causes.get(walker.failure));
    Cause cause = byStep[walker.failedStep];
    if (cause == null) {
      cause = walker.failure.describe(layout, steps[walker.failedStep]);
      byStep[walker.failedStep] = cause;
    }
    return cause;
  }

  private Match search(Match match, int length) {
    budget = (steps.length + 4L) * (length + 64);
    int index = findStretch(walker.reached);
    if (index < 0) {
      return match;
    }
    int wholes = 0;
    int tails = match == Match.WITH_TAIL ? 1 : 0;
    boolean rare = false;
    keep();

    for (; index >= 0; index = findStretch(walker.reached)) {
      Step step = steps[index];
      int from = step.kind == Kind.TEXT ? Span.end(spans[index]) : Span.start(spans[index]);
      match = walker.resume(index, stretchedEnd);
      if (match == Match.WHOLE) {
        rare = step.stretch == Step.Stretch.RARELY;
        wholes++;
        keep();
      } else if (match == Match.WITH_TAIL && tails++ == 0 && wholes == 0) {
        keep();
      }
      boolean readTail = walker.reached == steps.length - 1 && !step.escape.protects('"');
      budget -= (readTail ? line.end : walker.position) - from + 1;
      if (wholes > 1 || (rare && tails > 0) || budget < 0) {
        return ambiguous(index, from);
      }
      if (wholes == 0 && tails == 2 && match == Match.WITH_TAIL) {
        // Only a whole reading can save the line now, so this is the reason to give.
        ambiguous(index, from);
        walker.failedPosition = Math.max(from, walker.position);
      }
    }
    if (wholes == 0 && tails != 1) {
      return Match.NONE;
    }
    restore();
    return wholes == 1 ? Match.WHOLE : Match.WITH_TAIL;
  }

  private Match ambiguous(int index, int position) {
    walker.failure = StepFailure.AMBIGUOUS;
    walker.failedStep = index;
    walker.failedPosition = position;
    return Match.NONE;
  }

  /** The last step up to {@code index} whose value can be longer, or -1. Sets its next end. */
  private int findStretch(int index) {
    for (; index >= 0; index--) {
      if (steps[index].stretch != Step.Stretch.NEVER && mayStretch(index)) {
        stretchedEnd = nextEnd(steps[index], Span.end(spans[index]));
        if (stretchedEnd != NO_END) {
          break;
        }
      }
    }
    return index;
  }

  private boolean mayStretch(int index) {
    Step step = steps[index];
    byte[] bytes = line.bytes;
    int start = Span.start(spans[index]);
    int end = Span.end(spans[index]);
    if (spans[index] == Span.ABSENT || end >= line.end || bytes[end] != step.stop) {
      return false;
    }
    if (step.open != 0) {
      boolean enclosed = start > 0 && bytes[start - 1] == step.open;
      boolean bareQuote = step.escape == Escape.QUOTES_ONLY && bytes[end - 1] != '\\';
      return enclosed && !bareQuote;
    }
    if (step.field.is(Trait.REQUEST_LINE)) {
      return !line.endsInVersion(start, end);
    }
    if (step.field.is(Trait.USER) && step.stop == ' ') {
      // Or else an undeclared prefix, or a cut-off line with the next one run into it, would fit.
      boolean missing = step.escape.emptyIsNull() ? start == end : isMissing(spans[index]);
      return !missing
          && (index == 0 || !Layout.isIdent(steps[index - 1]) || isMissing(spans[index - 1]));
    }
    return true;
  }

  private int nextEnd(Step step, int end) {
    byte[] bytes = line.bytes;
    int next = line.textEnd(step, end + 1);
    if (step.open == '"' && line.has(end, step.glue)) {
      // The next field opens its quotes here. It may do so later instead, but is then no bare dash.
      while (next < line.end && !line.has(next, step.glue)) {
        next = line.textEnd(step, next + 1);
      }
    }
    budget -= next - end;
    if (step.stop != '"' && step.escape.protects('"') && line.hasBareQuote(end + 1, next)) {
      return NO_END;
    }
    boolean secondIdent =
        step.field.is(Trait.USER)
            && Span.isDash(bytes, end + 1, next)
            && next + 1 < line.end
            && (bytes[next + 1] == '-' || bytes[next + 1] == '[' || bytes[next + 1] == ' ');
    return secondIdent ? NO_END : next;
  }

  private boolean isMissing(long span) {
    return !Span.isPlain(span)
        && (span == Span.ABSENT || Span.isDash(line.bytes, Span.start(span), Span.end(span)));
  }

  private void keep() {
    System.arraycopy(spans, 0, keptSpans, 0, spans.length);
    keptPosition = walker.position;
  }

  private void restore() {
    System.arraycopy(keptSpans, 0, spans, 0, spans.length);
    walker.position = keptPosition;
    for (int i = 0; i < steps.length; i++) {
      if (steps[i].kind == Kind.TIME && !isMissing(spans[i])) {
        steps[i].time.read(line.bytes, Span.start(spans[i]), line.end, walker.times[i]);
      }
    }
  }
}
