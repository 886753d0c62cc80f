package io.accesslog.core.scan;

/** A range of a line in one long, with a flag for bytes that may need unescaping or checking. */
public final class Span {
  /** The line has no such field. It counts as not plain. */
  public static final long ABSENT = -1;

  static final long NOT_PLAIN = Long.MIN_VALUE;

  private Span() {}

  public static long of(int start, int end) {
    return (long) end << 32 | start;
  }

  /** A range that is not known to be plain. */
  public static long unchecked(int start, int end) {
    return of(start, end) | NOT_PLAIN;
  }

  public static int start(long span) {
    return (int) span;
  }

  public static int end(long span) {
    return (int) (span >>> 32) & Integer.MAX_VALUE;
  }

  /** Whether the range is printable ASCII with no escape, and so already its own value. */
  public static boolean isPlain(long span) {
    return span >= 0;
  }

  public static boolean isDash(byte[] bytes, int start, int end) {
    return end - start == 1 && bytes[start] == '-';
  }
}
