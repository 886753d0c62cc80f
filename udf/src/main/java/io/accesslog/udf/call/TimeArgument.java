package io.accesslog.udf.call;

import io.accesslog.core.time.LoggedTime;
import io.accesslog.core.time.TimeReader;

/** A TIMESTAMP or logged text from the current row. Text that is no time makes the result NULL. */
public final class TimeArgument extends Argument {
  private final LoggedTime time = new LoggedTime();

  TimeArgument(String name) {
    super(name, Type.TIME);
  }

  public LoggedTime get() {
    return time;
  }

  @Override
  boolean acceptText(byte[] bytes, int start, int end) {
    return TimeReader.readAny(bytes, start, end, time);
  }

  @Override
  boolean acceptTimestamp(long epochSecond, int nanos) {
    time.setEpoch(epochSecond, nanos);
    return true;
  }
}
