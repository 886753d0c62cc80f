package io.accesslog.core.match.layout;

import io.accesslog.core.format.Trait;
import io.accesslog.core.match.Match;
import io.accesslog.core.match.layout.Step.Kind;
import io.accesslog.core.match.layout.Step.Stretch;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Span;
import java.util.Arrays;

/**
 * Goes on from a walk that did not take the whole line: tries each other place where a value could
 * end, and takes a reading only if it is the only one. It has a budget in proportion to the line,
 * so time is linear whatever the line holds.
 */
final class StretchSearch {
  private static final int NO_END = -1;
  private static final int LONGEST_FILE_NAME = 255;
  private static final byte[] BAD_REQUEST = {'4', '0', '0'};

  private final Layout layout;
  private final Step[] steps;
  private final StepWalker walker;
  private final ValueEnds line;
  private final long[] spans;
  private final long[] keptSpans;

  /** The steps whose values are stretched in the current reading, in order. */
  private final int[] stretched;

  private int depth;

  /** For each stretched step, its last end that led to a reading. */
  private final int[] fruitfulEnd;

  // For each step, the ends from which no longer value leads to a reading.
  private final int[] barrenFrom;
  private final int[] barrenTo;

  /** For each stretched step, whether it has gone past a request's version or a list's end. */
  private final boolean[] overran;

  // Of the whole readings that end a list too soon, the range of their places().
  private long leastPlaces;
  private long mostPlaces;

  private int keptPosition;

  /** The kept reading may have taken an undeclared prefix for a part of the client's address. */
  private boolean keptPrefix;

  private int stretchedEnd;
  private long budget;

  /** After {@link Match#NONE}, whether that is for too many readings rather than for none. */
  boolean isAmbiguous;

  int ambiguousStep;
  int ambiguousPosition;

  /** The best {@link Padding#weigh weight} among the readings. */
  int weight;

  StretchSearch(Layout layout, StepWalker walker) {
    this.layout = layout;
    this.walker = walker;
    steps = layout.steps;
    line = walker.line;
    spans = walker.spans;
    keptSpans = new long[spans.length];
    stretched = new int[steps.length];
    overran = new boolean[steps.length];
    fruitfulEnd = new int[steps.length];
    barrenFrom = new int[steps.length];
    barrenTo = new int[steps.length];
  }

  /** Leaves the one reading, if there is one, in the walker. */
  Match from(Match firstWalk) {
    isAmbiguous = false;
    weight = Padding.weigh(walker, firstWalk, steps);
    if (firstWalk == Match.WHOLE) {
      return firstWalk;
    }
    budget = layout.budget(line);
    depth = 0;
    leastPlaces = Long.MAX_VALUE;
    mostPlaces = -1;
    Arrays.fill(barrenTo, NO_END);
    int index = findStretch(walker.reached);
    return index < 0
        ? firstWalk
        : search(index, firstWalk == Match.WITH_TAIL && !endsListTooSoon() ? 1 : 0);
  }

  private Match search(int index, int tails) {
    int wholes = 0;
    boolean rare = false;
    keep();
    for (; index >= 0; index = findStretch(walker.reached)) {
      Step step = steps[index];
      boolean readAgain = step.fields.size() > 1 || step.field.isNumber() || step.addressSlot >= 0;
      int from = readAgain ? Span.start(spans[index]) : Span.end(spans[index]);
      Match match = stretch(index);
      if (match != Match.NONE && endsListTooSoon()) {
        leastPlaces = match == Match.WHOLE ? Math.min(leastPlaces, places()) : leastPlaces;
        mostPlaces = match == Match.WHOLE ? Math.max(mostPlaces, places()) : mostPlaces;
      } else if (match == Match.WHOLE) {
        rare = isRare();
        wholes++;
        keep();
      } else if (match == Match.WITH_TAIL && tails++ == 0 && wholes == 0) {
        keep();
      }
      boolean readTail = walker.reached == steps.length - 1 && !step.escape.protects('"');
      budget -= (readTail ? line.end : walker.position) - from + 1;
      if (match != Match.NONE || budget < 0) {
        ambiguousStep = stretched[0];
        ambiguousPosition = Span.start(spans[ambiguousStep]);
        weight = budget < 0 ? Padding.WHOLE : Math.max(weight, Padding.weigh(walker, match, steps));
      }
      // With padding in question, the weight of every reading counts.
      if (budget < 0 || ((wholes > 1 || (rare && tails > 0)) && !walker.sawGap())) {
        break;
      }
    }
    isAmbiguous = budget < 0 || wholes > 1 || (wholes == 1 ? rare && tails > 0 : tails > 1);
    if (isAmbiguous || wholes + tails == 0 || keptPrefix) {
      isAmbiguous |= mostPlaces >= 0;
      return Match.NONE;
    }
    restore();
    // Each honest list can be read as ending too soon. That counts only if it moves a number.
    isAmbiguous = mostPlaces >= 0 && (leastPlaces != mostPlaces || mostPlaces != places());
    return isAmbiguous ? Match.NONE : wholes == 1 ? Match.WHOLE : Match.WITH_TAIL;
  }

  /** Walks on from the next end of this step's value. */
  private Match stretch(int index) {
    int end = Span.end(spans[index]);
    if (depth == 0 || stretched[depth - 1] != index) {
      stretched[depth++] = index;
      fruitfulEnd[index] = end;
      overran[index] = false;
    }
    int start = Span.start(spans[index]);
    overran[index] |=
        steps[index].isDoubtfulList
            ? !line.listGoesOn(steps[index], start, end)
            : index == layout.bareRequestStep && line.endsInVersion(start, end);
    Match match = walker.resume(index, stretchedEnd, !isRare() || isOnlyUserStretched());
    if (match == Match.NONE) {
      return match;
    }
    for (int i = 0; i < depth; i++) {
      fruitfulEnd[stretched[i]] = Span.end(spans[stretched[i]]);
    }
    return isCredible() ? match : Match.NONE;
  }

  private boolean isRare() {
    for (int i = 0; i < depth; i++) {
      if (isRare(stretched[i])) {
        return true;
      }
    }
    return false;
  }

  private boolean isRare(int index) {
    return steps[index].stretch == Stretch.RARELY || overran[index];
  }

  private boolean endsListTooSoon() {
    for (int i : layout.doubtfulLists) {
      if (spans[i] != Span.ABSENT
          && line.listGoesOn(steps[i], Span.start(spans[i]), Span.end(spans[i]))) {
        return true;
      }
    }
    return false;
  }

  /** Differs between two readings if one has shifted a number, a time or the first list. */
  private long places() {
    long sum = Span.start(spans[layout.doubtfulLists[0]]);
    for (int i = 0; i < steps.length; i++) {
      sum += steps[i].isTyped() ? Span.start(spans[i]) : 0;
    }
    return sum;
  }

  private boolean isOnlyUserStretched() {
    return depth == 1 && steps[stretched[0]].isUserBeforeTime;
  }

  /** Whether a server could have written the current reading. */
  private boolean isCredible() {
    for (int i = 0; i < depth; i++) {
      int index = stretched[i];
      if (index + 1 < steps.length
          && steps[index + 1].isIdent
          && !line.isMissing(spans[index + 1])) {
        return false;
      }
      if (index == layout.bareRequestStep && overran[index] && !mayBeRefused()) {
        return false;
      }
    }
    long file = layout.fileStep > stretched[0] ? spans[layout.fileStep] : Span.ABSENT;
    return !walker.hasEmptyNumber() && (line.isMissing(file) || hasEarlySlash(file));
  }

  private boolean hasEarlySlash(long span) {
    int end = Math.min(Span.end(span), Span.start(span) + LONGEST_FILE_NAME + 1);
    return Bytes.indexOf(line.bytes, Span.start(span), end, '/') < end;
  }

  /** As every request line is that goes on after its version. */
  private boolean mayBeRefused() {
    long status = layout.statusStep < 0 ? Span.ABSENT : spans[layout.statusStep];
    return status == Span.ABSENT || line.has(Span.start(status), BAD_REQUEST);
  }

  /** The last step up to {@code index} whose value can be longer, or -1. Sets its next end. */
  private int findStretch(int index) {
    for (; index >= 0; index--) {
      if (steps[index].stretch == Stretch.NEVER) {
        continue;
      }
      int end = Span.end(spans[index]);
      boolean barren = end >= barrenFrom[index] && end <= barrenTo[index];
      stretchedEnd = !barren && mayStretch(index) ? nextEnd(steps[index], end) : NO_END;
      if (stretchedEnd != NO_END) {
        break;
      }
      if (depth > 0 && stretched[depth - 1] == index) {
        depth--;
        barrenFrom[index] = fruitfulEnd[index];
        barrenTo[index] = barren ? barrenTo[index] : end;
      }
    }
    return index;
  }

  private boolean mayStretch(int index) {
    Step step = steps[index];
    long span = spans[index];
    int start = Span.start(span);
    int end = Span.end(span);
    if (span == Span.ABSENT || !line.has(end, step.stop)) {
      return false;
    }
    if (step.open != 0) {
      return start > line.start && line.bytes[start - 1] == step.open;
    }
    if (step.stop != ' ') {
      return true;
    }
    if (step.isDoubtfulList && !step.mayHoldSpaces) {
      return line.listGoesOn(step, start, end);
    }
    // Or else an undeclared prefix, or a cut-off line with the next one run into it, would fit.
    if (step.field.is(Trait.USER) && index > 0 && steps[index - 1].isIdent) {
      if (!line.isMissing(spans[index - 1])) {
        return false;
      }
    }
    boolean missing = step.escape.emptyIsNull() ? start == end : line.isMissing(span);
    return !missing || !step.dashStandsAlone;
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
    while (walker.skipsPadding && step.stop == ' ' && next < line.end && bytes[next - 1] == ' ') {
      next = line.textEnd(step, next + 1);
    }
    budget -= next - end;
    if (step.stop != '"' && step.escape.protects('"') && line.hasBareQuote(end + 1, next)) {
      return NO_END;
    }
    // A basic-auth name has no colon, but nearly any piece of a line does.
    if (step.field.is(Trait.USER)
        && step.stop != ' '
        && Bytes.indexOf(bytes, end + 1, next, ':') < next) {
      return NO_END;
    }
    return step.isUserBeforeTime && isSecondIdent(end, next) ? NO_END : next;
  }

  /** Whether the word between two spaces is a dash, as between an address and a user. */
  private boolean isSecondIdent(int before, int after) {
    return Span.isDash(line.bytes, before + 1, after)
        && (line.has(after + 1, '-')
            || line.has(after + 1, '[')
            || line.has(after + 1, ' ')
            || (before > line.start && Bytes.isDigit(line.bytes[before - 1])));
  }

  private void keep() {
    System.arraycopy(spans, 0, keptSpans, 0, spans.length);
    keptPosition = walker.position;
    keptPrefix = layout.startsLikeCommonLog && depth > 0 && stretched[0] == 0 && isRare(0);
  }

  private void restore() {
    System.arraycopy(keptSpans, 0, spans, 0, spans.length);
    walker.position = keptPosition;
    for (int i = 0; i < steps.length; i++) {
      if (steps[i].kind == Kind.TIME && !line.isMissing(spans[i])) {
        steps[i].time.read(line.bytes, Span.start(spans[i]), line.end, walker.times[i]);
      }
    }
  }
}
