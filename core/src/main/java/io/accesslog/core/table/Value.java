package io.accesslog.core.table;

import io.accesslog.core.bytes.ByteSink;

/**
 * A column's value, which its reader reuses for the next. Its bytes lie in the line or in the
 * reader's scratch space, and last as long as those do.
 */
public final class Value {
  byte[] bytes = {};
  int start;
  int end;

  /** Known to be ASCII, and so valid text in any charset. */
  boolean ascii;

  long whole;
  double real;
  int nanos;

  Value() {}

  /** A string's UTF-8, a BINARY's bytes or a DECIMAL's digits. */
  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int length() {
    return end - start;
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

  /** Always true, for use as the last line of a method that says whether there is a value. */
  boolean set(byte[] source, int from, int to, boolean isAscii) {
    // Storing a reference costs a garbage collector's barrier, and the buffer is mostly the same.
    if (bytes != source) {
      bytes = source;
    }
    start = from;
    end = to;
    ascii = isAscii;
    return true;
  }

  /** Takes what was appended to {@code sink} since it had the length {@code from}. */
  boolean setAppended(ByteSink sink, int from, boolean isAscii) {
    return set(sink.array(), from, sink.length(), isAscii);
  }

  boolean setPart(Value source, int from, int to) {
    return set(source.bytes, from, to, source.ascii);
  }
}
