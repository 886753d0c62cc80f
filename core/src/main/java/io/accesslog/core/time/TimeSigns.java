package io.accesslog.core.time;

import io.accesslog.core.text.Bytes;

/** What text must have somewhere if it holds a time. */
final class TimeSigns {
  private static final long COLONS = Bytes.repeat(':');

  /** As many as any second since 1973 has. */
  private static final int EPOCH_DIGITS = 9;

  private TimeSigns() {}

  /** Whether two colons stand as in {@code 15:06:14}. */
  static boolean hasClock(byte[] bytes, int start, int end) {
    for (int i = start; i + 3 < end; i += Long.BYTES) {
      long unlike =
          (Bytes.paddedWord(bytes, i) ^ COLONS) | (Bytes.paddedWord(bytes, i + 3) ^ COLONS);
      long hits = Bytes.zeroBytes(unlike);
      if (hits != 0) {
        return i + Bytes.firstHit(hits) + 3 < end;
      }
    }
    return false;
  }

  static boolean hasEpochCount(byte[] bytes, int start, int end) {
    int digits = 0;
    for (int i = start; i < end && digits < EPOCH_DIGITS; i++) {
      digits = Bytes.isDigit(bytes[i]) ? digits + 1 : 0;
    }
    return digits == EPOCH_DIGITS;
  }
}
