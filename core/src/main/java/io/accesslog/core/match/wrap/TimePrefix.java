package io.accesslog.core.match.wrap;

import io.accesslog.core.text.Slice;
import io.accesslog.core.time.LoggedTime;
import io.accesslog.core.time.TimeReader;

/**
 * An ISO 8601 time and a space, from {@code kubectl logs --timestamps} or {@code docker logs -t}.
 */
final class TimePrefix implements Wrapper {
  private final LoggedTime time = new LoggedTime();

  @Override
  public Found unwrap(Slice line) {
    int after = skip(line.bytes, line.start, line.end, time);
    if (after < 0) {
      return Found.ABSENT;
    }
    line.start = after;
    return Found.PERHAPS;
  }

  /** The position after a time and its space, which an empty message may have lost; or -1. */
  static int skip(byte[] bytes, int start, int end, LoggedTime scratch) {
    int after = TimeReader.readIso(bytes, start, end, scratch);
    return after < 0 || after == end ? after : bytes[after] == ' ' ? after + 1 : -1;
  }
}
