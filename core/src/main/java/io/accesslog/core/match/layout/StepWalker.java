package io.accesslog.core.match.layout;

import io.accesslog.core.format.Trait;
import io.accesslog.core.match.ListCursor;
import io.accesslog.core.match.Match;
import io.accesslog.core.match.layout.Step.Kind;
import io.accesslog.core.text.Numbers;
import io.accesslog.core.text.Span;
import io.accesslog.core.time.LoggedTime;
import java.util.Arrays;

/** Walks a line from left to right, ending each value as early as it can. */
final class StepWalker {
  private static final int FAILED = -1;
  private static final int ENDED_EARLY = -2;

  private final Layout layout;
  private final Step[] steps;
  private final ListCursor elements = new ListCursor();

  final long[] spans;

  /** For each step, where its time goes. The steps of the event's time share one. */
  final LoggedTime[] times;

  final ValueEnds line = new ValueEnds();

  /** Where the walk has come to: after a match, the line's end or the separator before its tail. */
  int position;

  /** The last step that has a span. */
  int reached;

  // The failure that came furthest into the line.
  StepFailure failure = StepFailure.LEAD;
  int failedStep;
  int failedPosition;

  private boolean sawEmptyNumber;

  StepWalker(Layout layout) {
    this.layout = layout;
    steps = layout.steps;
    spans = new long[layout.slotCount + 1];
    spans[layout.slotCount] = Span.ABSENT;
    LoggedTime event = new LoggedTime();
    times = new LoggedTime[steps.length];
    Arrays.setAll(
        times,
        i -> steps[i].kind == Kind.TIME && !layout.isEventStep(i) ? new LoggedTime() : event);
  }

  Match walk(byte[] bytes, int start, int end, boolean toBreak) {
    line.reset(bytes, end, toBreak);
    failedPosition = -1;
    sawEmptyNumber = false;
    if (layout.lead.length > 0 && !line.has(start, layout.lead)) {
      reached = -1;
      return fail(StepFailure.LEAD, 0, start);
    }
    int result = layout.chain.run(start + layout.lead.length, this, bytes, end);
    if (result >= 0) {
      position = result;
    }
    return result == FAILED ? Match.NONE : finish();
  }

  /** Walks on as if step {@code index}'s value ended at {@code valueEnd}. */
  Match resume(int index, int valueEnd) {
    Step step = steps[index];
    long span = Span.unchecked(Span.start(spans[index]), valueEnd);
    int next = finishStep(index, span, step.open != 0);
    while (next != FAILED && next < steps.length) {
      next = readStep(next);
    }
    return next == FAILED ? Match.NONE : finish();
  }

  /** For {@link StepChain}: the position after a step, or a negative number if the walk is over. */
  int readStepAt(int index, int start) {
    position = start;
    int next = readStep(index);
    return next == index + 1 ? position : next == FAILED ? FAILED : ENDED_EARLY;
  }

  private Match finish() {
    reached = steps.length - 1;
    return line.isLineEnd(position) ? Match.WHOLE : fitTail();
  }

  /** The general path for one step. Returns the next step, or {@link #FAILED}. */
  private int readStep(int index) {
    Step step = steps[index];
    reached = index - 1;
    boolean enclosed = step.open != 0 && line.has(position, step.open);
    if (step.open != 0 && !enclosed) {
      return readUnenclosed(index);
    }
    int start = enclosed ? position + 1 : position;
    line.sawSpecial = false;
    int valueEnd = valueEnd(index, start);
    if (valueEnd == FAILED) {
      return failStep(StepFailure.VALUE, index, start);
    }
    // A leading dash may be the -1 that some vendors log for NULL.
    long flags = line.sawSpecial || line.has(start, '-') ? Span.NOT_PLAIN : 0;
    return finishStep(index, Span.found(start, valueEnd, flags), enclosed);
  }

  private int readUnenclosed(int index) {
    Step step = steps[index];
    if (step.field.is(Trait.OPTIONAL)) {
      spans[index] = Span.ABSENT;
      return index + 1;
    }
    boolean maybe = step.field.is(Trait.MAYBE_ENCLOSED);
    int valueEnd = position;
    if (maybe && step.kind == Kind.TEXT) {
      while (!line.isLineEnd(valueEnd) && line.bytes[valueEnd] != layout.separator) {
        valueEnd++;
      }
    } else if ((maybe || step.open == '"') && line.has(position, '-')) {
      valueEnd++;
    } else {
      return failStep(StepFailure.OPEN, index, position);
    }
    boolean dash = Span.isDash(line.bytes, position, valueEnd);
    return finishStep(
        index, Span.of(position, valueEnd, dash ? step.dashFlags : Span.NOT_PLAIN), false);
  }

  /** Records a step's value and passes the literal after it. */
  private int finishStep(int index, long span, boolean enclosed) {
    Step step = steps[index];
    spans[index] = span;
    reached = index;
    position = Span.end(span);
    if (step.kind == Kind.COMPOSITE && !isWellFormed(step, span)) {
      return failStep(StepFailure.VALUE, index, Span.start(span));
    }
    int skipped = step.open != 0 && !enclosed ? 1 : 0;
    int matched = skipped;
    while (matched < step.after.length && line.has(position, step.after[matched])) {
      position++;
      matched++;
    }
    if (matched == step.after.length) {
      return index + 1;
    }
    if (!line.isLineEnd(position)) {
      boolean badDigit =
          matched == 0 && (step.kind == Kind.WHOLE_NUMBER || step.kind == Kind.DECIMAL);
      return failStep(badDigit ? StepFailure.VALUE : StepFailure.AFTER, index, position);
    }
    if (!step.mayEndLine || matched != (step.open != 0 ? 1 : 0)) {
      return failStep(StepFailure.CUT_OFF, index, position);
    }
    // Fields that were added later are never joined ones, whose slots follow the steps'.
    Arrays.fill(spans, index + 1, steps.length, Span.ABSENT);
    return steps.length;
  }

  private int valueEnd(int index, int start) {
    Step step = steps[index];
    if (step.kind == Kind.TEXT || step.kind == Kind.COMPOSITE) {
      boolean bare = step.kind == Kind.COMPOSITE && step.stop == ' ' && !layout.format().isW3c();
      if (bare && step.field.is(Trait.LIST)) {
        return line.listEnd(step, start);
      }
      return bare && step.field.is(Trait.REQUEST_LINE)
          ? line.requestEnd(step, start)
          : line.textEnd(step, start);
    }
    int valueEnd =
        step.kind == Kind.TIME
            ? step.time.read(line.bytes, start, line.end, times[index])
            : Numbers.skip(line.bytes, start, line.end, step.kind == Kind.DECIMAL);
    if (valueEnd > start) {
      return valueEnd;
    }
    if (line.has(start, '-')) {
      return start + 1;
    }
    // No server that writes dashes leaves a bare number empty: it may be a stray or cut-off space.
    boolean suspect = step.open == 0 && !step.escape.emptyIsNull();
    sawEmptyNumber |= suspect;
    return step.kind == Kind.TIME || (suspect && line.isLineEnd(start)) ? FAILED : start;
  }

  private boolean isWellFormed(Step step, long span) {
    if (step.fields.size() > 1) {
      return Joints.cut(step, line.bytes, span, spans);
    }
    boolean fraction = !step.field.isWholeNumber();
    if (!step.field.isNumber()
        || Numbers.isNumber(line.bytes, Span.start(span), position, fraction)) {
      return true;
    }
    elements.reset(step.field, line.bytes, Span.start(span), position);
    while (elements.next()) {
      int from = elements.start();
      int to = elements.end();
      if (from < to
          && !Span.isDash(line.bytes, from, to)
          && !Numbers.isNumber(line.bytes, from, to, fraction)) {
        return false;
      }
    }
    return true;
  }

  private Match fitTail() {
    Step last = steps[reached];
    byte b = line.bytes[position];
    if (b != ' ' && b != '\t' && b != layout.separator) {
      boolean badDigit =
          last.after.length == 0 && last.kind != Kind.TEXT && last.kind != Kind.COMPOSITE;
      return fail(badDigit ? StepFailure.VALUE : StepFailure.END, reached, position);
    }
    // Where quotes are not escaped, a lone one in the tail belongs to a field that ended too soon.
    boolean closesEarlierQuote =
        !line.endsAtBreak && !last.escape.protects('"') && line.hasOddQuotes(position);
    if (layout.format().isW3c() || sawEmptyNumber || closesEarlierQuote) {
      return fail(StepFailure.END, reached, position);
    }
    return Match.WITH_TAIL;
  }

  private int failStep(StepFailure why, int index, int at) {
    fail(why, index, at);
    return FAILED;
  }

  private Match fail(StepFailure why, int index, int at) {
    if (at > failedPosition) {
      failure = why;
      failedStep = index;
      failedPosition = at;
    }
    return Match.NONE;
  }
}
