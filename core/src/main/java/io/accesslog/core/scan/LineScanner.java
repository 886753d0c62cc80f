package io.accesslog.core.scan;

import io.accesslog.core.format.Escape;
import io.accesslog.core.format.Trait;
import io.accesslog.core.scan.Step.Kind;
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
public final class LineScanner {
  private static final int NO_END = -1;

  private final Layout layout;
  private final Step[] steps;
  private final StepWalker walker;
  private final LineText line;
  private final long[] spans;
  private final long[] keptSpans;
  private final Map<Misfit, @Nullable Cause[]> causes = new EnumMap<>(Misfit.class);
  private int keptPosition;
  private int stretchedEnd;
  private long budget;

  public LineScanner(Layout layout) {
    this.layout = layout;
    steps = layout.steps;
    walker = new StepWalker(layout);
    line = walker.line;
    spans = walker.spans;
    keptSpans = new long[spans.length];
    for (Misfit misfit : Misfit.values()) {
      causes.put(misfit, new Cause[steps.length]);
    }
  }

  public Fit scan(byte[] bytes, int start, int end) {
    Fit fit = walker.walk(bytes, start, end, false);
    return fit == Fit.WHOLE ? fit : search(fit, end - start);
  }

  /**
   * Scans a line whose end is not yet known, which saves a pass to look for it. Returns the
   * position of its line break if the first walk takes the whole line, and otherwise -1.
   */
  public int scanToBreak(byte[] bytes, int start, int limit) {
    boolean whole = walker.walk(bytes, start, limit, true) == Fit.WHOLE;
    return whole && walker.position < limit ? walker.position : -1;
  }

  /**
   * Each field's {@link Span}, by slot, and last {@link Span#ABSENT}. It is reused for every line.
   */
  public long[] spans() {
    return spans;
  }

  /** The time that the field in this slot is, or is a piece of; null if it was logged as a dash. */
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

  public @Nullable LoggedTime eventTime() {
    return time(layout.eventSteps[0]);
  }

  /** After {@link Fit#WITH_TAIL}, where the tail starts. */
  public int tailStart() {
    return walker.position + 1;
  }

  /** After {@link Fit#NONE}, how far the line could be read. */
  public int errorPosition() {
    return walker.misfitPosition;
  }

  public Cause cause() {
    @Nullable Cause[] byStep = Objects.requireNonNull(causes.get(walker.misfit));
    Cause cause = byStep[walker.misfitStep];
    if (cause == null) {
      cause = walker.misfit.describe(layout, steps[walker.misfitStep]);
      byStep[walker.misfitStep] = cause;
    }
    return cause;
  }

  private Fit search(Fit fit, int length) {
    budget = (steps.length + 4L) * (length + 64);
    int index = findStretch(walker.reached);
    if (index < 0) {
      return fit;
    }
    int wholes = 0;
    int tails = fit == Fit.WITH_TAIL ? 1 : 0;
    boolean rare = false;
    keep();

    for (; index >= 0; index = findStretch(walker.reached)) {
      Step step = steps[index];
      int from = step.kind == Kind.TEXT ? Span.end(spans[index]) : Span.start(spans[index]);
      fit = walker.resume(index, stretchedEnd);
      if (fit == Fit.WHOLE) {
        rare = step.stretch == Step.Stretch.RARELY;
        wholes++;
        keep();
      } else if (fit == Fit.WITH_TAIL && tails++ == 0 && wholes == 0) {
        keep();
      }
      boolean readTail = walker.reached == steps.length - 1 && !step.escape.protects('"');
      budget -= (readTail ? line.end : walker.position) - from + 1;
      if (wholes > 1 || (rare && tails > 0) || budget < 0) {
        return ambiguous(index, from);
      }
      if (wholes == 0 && tails == 2 && fit == Fit.WITH_TAIL) {
        // Only a whole reading can save the line now, so this is the reason to give.
        ambiguous(index, from);
        walker.misfitPosition = Math.max(from, walker.position);
      }
    }
    if (wholes == 0 && tails != 1) {
      return Fit.NONE;
    }
    restore();
    return wholes == 1 ? Fit.WHOLE : Fit.WITH_TAIL;
  }

  private Fit ambiguous(int index, int position) {
    walker.misfit = Misfit.AMBIGUOUS;
    walker.misfitStep = index;
    walker.misfitPosition = position;
    return Fit.NONE;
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
