package io.accesslog.udf.call;

import io.accesslog.core.ip.IpAddress;
import io.accesslog.core.ip.IpFormatter;
import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Utf8;

/**
 * Where a body leaves its value. Each setter returns true, so that a body can end with {@code
 * return readable && result.setLong(n)}.
 */
public final class Result {
  /** The SQL types that a function can return. */
  public enum Type {
    STRING,
    BIGINT,
    BOOLEAN,
    TIMESTAMP
  }

  /** The text written for all rows since {@link #clear}, so that a batch can point into it. */
  private final ByteSink written = new ByteSink();

  byte[] bytes = {};
  int start;
  int end;

  /** A BIGINT, a BOOLEAN as 1 or 0, or a TIMESTAMP's epoch second. */
  long number;

  int nanos;

  Result() {}

  /** Where to append the result's text, before {@link #endText}. */
  public ByteSink beginText() {
    start = written.length();
    return written;
  }

  public boolean endText() {
    return setText(written.array(), start, written.length());
  }

  /** The bytes are copied before the next row is read. */
  public boolean setText(byte[] text, int from, int to) {
    if (bytes != text) {
      bytes = text;
    }
    start = from;
    end = to;
    return true;
  }

  public boolean setText(byte[] text) {
    return setText(text, 0, text.length);
  }

  /** For text that may not be UTF-8: stray bytes are spelled out, as in a table's columns. */
  public boolean setRepairedText(ByteSink text) {
    Utf8.appendRepaired(text.array(), 0, text.length(), beginText());
    return endText();
  }

  public boolean setAddress(IpAddress address) {
    IpFormatter.append(address, beginText());
    return endText();
  }

  public boolean setLong(long value) {
    number = value;
    return true;
  }

  public boolean setBoolean(boolean value) {
    return setLong(value ? 1 : 0);
  }

  public boolean setTimestamp(long epochSecond, int nanoOfSecond) {
    nanos = nanoOfSecond;
    return setLong(epochSecond);
  }

  /** Whether the text lasts until {@link #clear}, rather than until the next row. */
  boolean ownsText() {
    return bytes == written.array();
  }

  void clear() {
    written.clear();
  }
}
