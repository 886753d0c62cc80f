package io.accesslog.core.uri;

import io.accesslog.core.bytes.ByteSink;
import io.accesslog.core.bytes.Bytes;

/** Undoes {@code %HH}. A stray {@code %} stays, and the result need not be valid UTF-8. */
public final class PercentDecoder {
  private PercentDecoder() {}

  /** Whether {@link #appendForm} could change the range. */
  public static boolean isFormEncoded(byte[] bytes, int start, int end) {
    return Bytes.indexOf(bytes, start, end, '%') < end
        || Bytes.indexOf(bytes, start, end, '+') < end;
  }

  /** Decodes a path, in which {@code +} is itself. */
  public static void append(byte[] bytes, int start, int end, ByteSink out) {
    decode(bytes, start, end, (byte) '+', out);
  }

  /** Decodes a query's name or value, in which {@code +} is a space. */
  public static void appendForm(byte[] bytes, int start, int end, ByteSink out) {
    decode(bytes, start, end, (byte) ' ', out);
  }

  private static void decode(byte[] bytes, int start, int end, byte plus, ByteSink out) {
    byte[] target = out.reserve(end - start);
    int length = out.length();
    for (int i = start; i < end; i++) {
      byte b = bytes[i];
      int decoded = b == '%' ? Bytes.hexPair(bytes, i + 1, end) : -1;
      if (decoded >= 0) {
        target[length++] = (byte) decoded;
        i += 2;
      } else {
        target[length++] = b == '+' ? plus : b;
      }
    }
    out.setLength(length);
  }
}
