package io.accesslog.core.scan;

import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.bytes.Numbers;
import io.accesslog.core.format.Trait;
import io.accesslog.core.scan.Step.Kind;
import io.accesslog.core.time.LoggedTime;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Walks a line from left to right, ending each value as early as it can. Whole words are loaded, so
 * bytes past the line's end may be looked at, but never count.
 */
final class StepWalker {
  private static final int FAILED = -1;
  private static final int ENDED_EARLY = -2;
  private static final byte[] HTTP = " HTTP/".getBytes(StandardCharsets.US_ASCII);

  private final Layout layout;
  private final Step[] steps;
  private final ListCursor elements = new ListCursor();

  final long[] spans;

  /** For each step, where its time goes. The steps of the event's time share one. */
  final LoggedTime[] times;

  byte[] bytes = {};
  int end;

  /** The line ends at the first line break, and {@link #end} is only the buffer's end. */
  boolean endsAtBreak;

  /** Where the walk has come to: after a fit, the line's end or the separator before its tail. */
  int position;

  /** The last step that has a span. */
  int reached;

  // The failure that came furthest into the line.
  Misfit misfit = Misfit.LEAD;
  int misfitStep;
  int misfitPosition;

  private long textFlag;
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

  Fit walk(byte[] line, int start, int lineEnd, boolean toBreak) {
    // Storing a reference costs a garbage collector's barrier, and the buffer is mostly the same.
    if (bytes != line) {
      bytes = line;
    }
    end = lineEnd;
    endsAtBreak = toBreak;
    misfitPosition = -1;
    sawEmptyNumber = false;
    if (layout.lead.length > 0 && !Bytes.startsWith(line, start, lineEnd, layout.lead)) {
      reached = -1;
      return fail(Misfit.LEAD, 0, start);
    }
    int result = layout.chain.run(start + layout.lead.length, this, line, lineEnd);
    if (result >= 0) {
      position = result;
    }
    return result == FAILED ? Fit.NONE : finish();
  }

  /** Walks on as if step {@code index}'s value ended at {@code valueEnd}. */
  Fit resume(int index, int valueEnd) {
    Step step = steps[index];
    long span = Span.unchecked(Span.start(spans[index]), valueEnd);
    int next = finishStep(index, span, step.open != 0);
    while (next != FAILED && next < steps.length) {
      next = readStep(next);
    }
    return next == FAILED ? Fit.NONE : finish();
  }

  /** For {@link StepChain}: the position after a step, or a negative number if the walk is over. */
  int readStepAt(int index, int start) {
    position = start;
    int next = readStep(index);
    return next == index + 1 ? position : next == FAILED ? FAILED : ENDED_EARLY;
  }

  private Fit finish() {
    reached = steps.length - 1;
    return isLineEnd(position) ? Fit.WHOLE : fitTail();
  }

  /** The general path for one step. Returns the next step, or {@link #FAILED}. */
  private int readStep(int index) {
    Step step = steps[index];
    reached = index - 1;
    boolean enclosed = step.open != 0 && position < end && bytes[position] == step.open;
    if (step.open != 0 && !enclosed) {
      return readUnenclosed(index);
    }
    int start = enclosed ? position + 1 : position;
    textFlag = 0;
    int valueEnd = valueEnd(index, start);
    if (valueEnd == FAILED) {
      return failStep(Misfit.VALUE, index, start);
    }
    // A leading dash may be the -1 that some vendors log for NULL.
    long flags = start < valueEnd && bytes[start] == '-' ? Span.NOT_PLAIN : textFlag;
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
      while (!isLineEnd(valueEnd) && bytes[valueEnd] != layout.separator) {
        valueEnd++;
      }
    } else if ((maybe || step.open == '"') && position < end && bytes[position] == '-') {
      valueEnd++;
    } else {
      return failStep(Misfit.OPEN, index, position);
    }
    boolean dash = Span.isDash(bytes, position, valueEnd);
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
      return failStep(Misfit.VALUE, index, Span.start(span));
    }
    int skipped = step.open != 0 && !enclosed ? 1 : 0;
    int matched = skipped;
    while (matched < step.after.length
        && position < end
        && bytes[position] == step.after[matched]) {
      position++;
      matched++;
    }
    if (matched == step.after.length) {
      return index + 1;
    }
    if (!isLineEnd(position)) {
      boolean badDigit =
          matched == 0 && (step.kind == Kind.WHOLE_NUMBER || step.kind == Kind.DECIMAL);
      return failStep(badDigit ? Misfit.VALUE : Misfit.AFTER, index, position);
    }
    if (!step.mayEndLine || matched != (step.open != 0 ? 1 : 0)) {
      return failStep(Misfit.CUT_OFF, index, position);
    }
    // Fields that were added later are never joined ones, whose slots follow the steps'.
    Arrays.fill(spans, index + 1, steps.length, Span.ABSENT);
    return steps.length;
  }

  private int valueEnd(int index, int start) {
    Step step = steps[index];
    if (step.kind == Kind.TEXT || step.kind == Kind.COMPOSITE) {
      int valueEnd = textEnd(step, start);
      if (step.kind == Kind.TEXT || step.stop != ' ' || layout.format().isW3c()) {
        return valueEnd;
      }
      return step.field.is(Trait.LIST)
          ? listEnd(step, valueEnd)
          : step.field.is(Trait.REQUEST_LINE) ? requestEnd(step, valueEnd) : valueEnd;
    }
    int valueEnd =
        step.kind == Kind.TIME
            ? step.time.read(bytes, start, end, times[index])
            : Numbers.skip(bytes, start, end, step.kind == Kind.DECIMAL);
    if (valueEnd > start) {
      return valueEnd;
    }
    if (start < end && bytes[start] == '-') {
      return start + 1;
    }
    // No server that writes dashes leaves a bare number empty: it may be a stray or cut-off space.
    boolean suspect = step.open == 0 && !step.escape.emptyIsNull();
    sawEmptyNumber |= suspect;
    return step.kind == Kind.TIME || (suspect && isLineEnd(start)) ? FAILED : start;
  }

  /** Where text that goes on at {@code start} stops, escapes and odd bytes passed over. */
  int textEnd(Step step, int start) {
    int position = start;
    while (position < end) {
      long word = Bytes.paddedWord(bytes, position);
      long hits = step.endingBytes(word);
      // The bits below the first hit, or all if there is none.
      if ((step.specialBytes(word) & (hits - 1) & ~hits) != 0) {
        textFlag = Span.NOT_PLAIN;
      }
      position += Bytes.firstHit(hits);
      if (hits != 0 && position < end) {
        if (endsText(step, start, position)) {
          return position;
        }
        textFlag = Span.NOT_PLAIN;
        position++;
      }
    }
    return end;
  }

  private boolean endsText(Step step, int start, int at) {
    byte b = bytes[at];
    if (b == '"') {
      return (b == step.stop || step.stopsAtQuote)
          && !(step.escape.hidesQuotes() && isEscaped(start, at));
    }
    return b == step.stop || (b == ' ' && step.stopsAtSpace) || isLineEnd(at);
  }

  /** Whether an odd count of backslashes, from {@code start} on, stands before a byte. */
  boolean isEscaped(int start, int at) {
    int first = at;
    while (first > start && bytes[first - 1] == '\\') {
      first--;
    }
    return (at - first) % 2 == 1;
  }

  /** A bare list goes on after "a, " and "a : ". */
  private int listEnd(Step step, int position) {
    while (end - position >= 2 && bytes[position] == ' ' && bytes[position + 1] != '"') {
      if (step.after.length > 1 && Bytes.startsWith(bytes, position, end, step.after)) {
        break;
      }
      byte next = bytes[position + 1];
      if (position > this.position && bytes[position - 1] == ',') {
        position = textEnd(step, position + 1);
      } else if ((next == ':' || next == ',') && end - position > 2 && bytes[position + 2] == ' ') {
        position = textEnd(step, position + 3);
      } else {
        break;
      }
    }
    return position;
  }

  /** A bare request line takes three words if the third is a version. */
  private int requestEnd(Step step, int methodEnd) {
    int targetEnd = isLineEnd(methodEnd) ? end : textEnd(step, methodEnd + 1);
    return Bytes.startsWith(bytes, targetEnd, end, HTTP) ? textEnd(step, targetEnd + 1) : methodEnd;
  }

  boolean endsInVersion(int start, int valueEnd) {
    int version = Bytes.lastIndexOf(bytes, Math.max(start, valueEnd - 9), valueEnd, ' ');
    return version >= 0 && Bytes.startsWith(bytes, version, valueEnd, HTTP);
  }

  private boolean isWellFormed(Step step, long span) {
    if (step.fields.size() > 1) {
      return Joints.cut(step, bytes, span, spans);
    }
    boolean fraction = !step.field.isWholeNumber();
    if (!step.field.isNumber() || Numbers.isNumber(bytes, Span.start(span), position, fraction)) {
      return true;
    }
    elements.reset(step.field, bytes, Span.start(span), position);
    while (elements.next()) {
      int from = elements.start();
      int to = elements.end();
      if (from < to
          && !Span.isDash(bytes, from, to)
          && !Numbers.isNumber(bytes, from, to, fraction)) {
        return false;
      }
    }
    return true;
  }

  private Fit fitTail() {
    Step last = steps[reached];
    byte b = bytes[position];
    if (b != ' ' && b != '\t' && b != layout.separator) {
      boolean badDigit =
          last.after.length == 0 && last.kind != Kind.TEXT && last.kind != Kind.COMPOSITE;
      return fail(badDigit ? Misfit.VALUE : Misfit.END, reached, position);
    }
    if (layout.format().isW3c() || sawEmptyNumber || closesAnEarlierQuote(last)) {
      return fail(Misfit.END, reached, position);
    }
    return Fit.WITH_TAIL;
  }

  /**
   * Where quotes are not escaped, a lone one in the tail belongs to a field that ended too soon.
   */
  private boolean closesAnEarlierQuote(Step last) {
    boolean odd = false;
    if (!endsAtBreak && !last.escape.protects('"')) {
      for (int i = position; i < end; i++) {
        odd ^= bytes[i] == '"';
      }
    }
    return odd;
  }

  boolean isLineEnd(int at) {
    return at >= end || (endsAtBreak && (bytes[at] == '\n' || bytes[at] == '\r'));
  }

  private int failStep(Misfit why, int index, int at) {
    fail(why, index, at);
    return FAILED;
  }

  private Fit fail(Misfit why, int index, int at) {
    if (at > misfitPosition) {
      misfit = why;
      misfitStep = index;
      misfitPosition = at;
    }
    return Fit.NONE;
  }
}
