package io.accesslog.core.text;

/** A range of a line in one long, with flags for values that are not simply their bytes. */
public final class Span {
  /** The line has no such field. It counts as neither plain nor missing. */
  public static final long ABSENT = ~(1L << 31);

  public static final long NOT_PLAIN = Long.MIN_VALUE;
  public static final long MISSING = NOT_PLAIN | 1L << 31;

  private Span() {}

  /** A range that is not known to be plain. */
  public static long unchecked(int start, int end) {
    return of(start, end, NOT_PLAIN);
  }

  /** A range, which may be empty or a dash. {@code plain} says that it is ASCII with no escape. */
  public static long of(int start, int end, boolean plain) {
    return found(start, end, plain ? 0 : NOT_PLAIN);
  }

  public static int start(long span) {
    return (int) span & Integer.MAX_VALUE;
  }

  public static int end(long span) {
    return (int) (span >>> 32) & Integer.MAX_VALUE;
  }

  /** Whether the range is its own value: ASCII with no escape, not empty and not a dash. */
  public static boolean isPlain(long span) {
    return span >= 0;
  }

  /** Whether the value is known to be NULL. Not all that are have this flag. */
  public static boolean isMissing(long span) {
    return (int) span < 0;
  }

  public static boolean isDash(byte[] bytes, int start, int end) {
    return end - start == 1 && bytes[start] == '-';
  }

  public static long of(int start, int end, long flags) {
    return (long) end << 32 | start | flags;
  }

  /** Like {@link #of}, for a range that may be empty or a dash. */
  public static long found(int start, int end, long flags) {
    return of(start, end, end - start > 1 ? flags : flags | NOT_PLAIN);
  }
}
