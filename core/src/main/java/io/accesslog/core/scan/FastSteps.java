package io.accesslog.core.scan;

import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.bytes.Numbers;
import io.accesslog.core.format.Trait;
import io.accesslog.core.scan.Step.Kind;
import io.accesslog.core.time.TimeSyntax;
import java.util.Arrays;

/**
 * The fast path: a step whose value is plain or missing, and is followed by exactly its literal.
 * {@link StepWalker#readStep} would find the same span, and gets every other case.
 *
 * <p>All that is known of a step is copied into locals for a lambda to capture, since the JIT takes
 * a lambda's captures for constants, but not an object's final fields.
 */
final class FastSteps {
  static final int MISS = -1;

  /** One step, as {@link StepChain} runs it. */
  interface Move {
    /**
     * Returns the position after the step, or {@link #MISS}. {@code last} is the last index in the
     * line at which a word can be loaded.
     */
    int take(int position, StepWalker walker, byte[] bytes, int last);
  }

  /** What follows a value. */
  private interface Ending {
    /** Records the span and returns the position after the literal, or returns {@link #MISS}. */
    int pass(StepWalker walker, byte[] bytes, int last, int start, int end, long flags);
  }

  private FastSteps() {}

  static Move of(Step step, int index) {
    if (step.fields.size() > 1
        || step.stop == '-'
        || (step.kind == Kind.COMPOSITE && step.any(Trait.REQUEST_LINE))) {
      return (position, walker, bytes, last) -> MISS;
    }
    Ending ending = step.after.length == 0 ? lineEnd(index) : literal(step, index);
    if (step.kind == Kind.TIME) {
      return time(step.open, step.time, index, ending);
    }
    boolean text = step.kind == Kind.TEXT || !step.field.isNumber();
    return text ? text(step, ending) : number(step, ending);
  }

  private static Move text(Step step, Ending ending) {
    byte open = step.open;
    int dash = dashAndStop(step);
    long dashFlags =
        step.any(Trait.DASH_IS_ZERO, Trait.DASH_IS_TEXT) ? Span.NOT_PLAIN : Span.MISSING;
    long emptyFlags = step.escape.emptyIsNull() ? Span.MISSING : Span.NOT_PLAIN;

    return (position, walker, bytes, last) -> {
      int start = open == 0 ? position : position + 1;
      if (!opens(open, position, bytes, last)) {
        return MISS;
      }
      long word = Bytes.word(bytes, start);
      int end = start;
      long flags;
      if ((char) word == dash) {
        end++;
        flags = dashFlags;
      } else {
        long hits = step.specialBytes(word);
        while (hits == 0 && end + Long.BYTES <= last) {
          end += Long.BYTES;
          hits = step.specialBytes(Bytes.word(bytes, end));
        }
        end += Bytes.firstHit(hits);
        flags = end == start ? emptyFlags : 0;
      }
      return ending.pass(walker, bytes, last, start, end, flags);
    };
  }

  private static Move number(Step step, Ending ending) {
    byte open = step.open;
    int dash = dashAndStop(step);
    long dashFlags =
        step.any(Trait.DASH_IS_ZERO, Trait.DASH_IS_TEXT) ? Span.NOT_PLAIN : Span.MISSING;
    boolean whole = step.kind == Kind.WHOLE_NUMBER || step.field.isWholeNumber();
    return (position, walker, bytes, last) -> {
      int start = open == 0 ? position : position + 1;
      if (!opens(open, position, bytes, last)) {
        return MISS;
      }
      long word = Bytes.word(bytes, start);
      int end =
          whole
              ? start + Bytes.firstHit(Bytes.nonDigits(word))
              : Numbers.skip(bytes, start, walker.end, true);
      long flags = 0;
      if (end == start) {
        if ((char) word != dash) {
          return MISS;
        }
        end++;
        flags = dashFlags;
      }
      return ending.pass(walker, bytes, last, start, end, flags);
    };
  }

  private static Move time(byte open, TimeSyntax syntax, int index, Ending ending) {
    return (position, walker, bytes, last) -> {
      int start = open == 0 ? position : position + 1;
      if (!opens(open, position, bytes, last)) {
        return MISS;
      }
      int end = syntax.read(bytes, start, walker.end, walker.times[index]);
      return end <= start ? MISS : ending.pass(walker, bytes, last, start, end, 0);
    };
  }

  private static Ending literal(Step step, int index) {
    byte[] literal = step.after;
    int length = literal.length;
    long head = Bytes.word(Arrays.copyOf(literal, Long.BYTES), 0);
    long mask = length >= Long.BYTES ? -1 : (1L << (8 * length)) - 1;
    boolean bareList = step.kind == Kind.COMPOSITE && step.stop == ' ';
    return (walker, bytes, last, start, end, flags) -> {
      if (end > last - (length - 1)) {
        return MISS;
      }
      long word = Bytes.word(bytes, end);
      if ((word & mask) != head
          || (length > Long.BYTES && !Bytes.startsWith(bytes, end, end + length, literal))
          || (bareList && mayGoOn(bytes, start, end, (byte) (word >>> 8)))) {
        return MISS;
      }
      walker.spans[index] = Span.of(start, end, flags);
      return end + length;
    };
  }

  private static Ending lineEnd(int index) {
    return (walker, bytes, last, start, found, flags) -> {
      int end = Math.min(found, walker.end);
      if (!walker.isLineEnd(end)) {
        return MISS;
      }
      walker.spans[index] = Span.found(start, end, flags);
      return end;
    };
  }

  private static boolean opens(byte open, int position, byte[] bytes, int last) {
    return position >= 0 && position < last && (open == 0 || bytes[position] == open);
  }

  private static boolean mayGoOn(byte[] bytes, int start, int end, byte afterSpace) {
    return afterSpace == ':' || afterSpace == ',' || (end > start && bytes[end - 1] == ',');
  }

  /** The two bytes of a missing value. */
  private static int dashAndStop(Step step) {
    return '-' | (step.stop & 0xFF) << 8;
  }
}
