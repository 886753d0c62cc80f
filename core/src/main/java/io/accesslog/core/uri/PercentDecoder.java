package io.accesslog.core.uri;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Escape;
import java.nio.charset.StandardCharsets;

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
    Escape.PERCENT.undo(bytes, start, end, StandardCharsets.UTF_8, out);
  }

  /** Decodes a query's name or value, in which {@code +} is a space. */
  public static void appendForm(byte[] bytes, int start, int end, ByteSink out) {
    for (int plus; (plus = Bytes.indexOf(bytes, start, end, '+')) < end; start = plus + 1) {
      append(bytes, start, plus, out);
      out.append(' ');
    }
    append(bytes, start, end, out);
  }
}
