package io.accesslog.core.field;

import io.accesslog.core.text.Slice;

/**
 * A column's value, which its reader reuses for the next. Its bytes lie in the line or in the
 * reader's scratch space, and last as long as those do.
 */
public final class Value extends Slice {
  private long whole;
  private double real;
  private int nanos;

  /** A string's UTF-8, a BINARY's bytes or a DECIMAL's digits. */
  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  /** An integer, 1 or 0 for a BOOLEAN, or a TIMESTAMP's seconds or a DATE's days since 1970. */
  public long whole() {
    return whole;
  }

  public double real() {
    return real;
  }

  public int nanos() {
    return nanos;
  }

  public void setWhole(long number) {
    whole = number;
  }

  public void setReal(double number) {
    real = number;
  }

  public void setTime(long secondOrDay, int nanosOfSecond) {
    whole = secondOrDay;
    nanos = nanosOfSecond;
  }
}
