package io.accesslog.core.text;

/** The quotes or brackets that log formats put around a value. */
public final class Enclosure {
  private Enclosure() {}

  /** Whether the range starts and ends with a pair of double quotes or square brackets. */
  public static boolean isEnclosed(byte[] bytes, int start, int end) {
    if (end - start < 2) {
      return false;
    }
    byte first = bytes[start];
    byte last = bytes[end - 1];
    return (first == '"' && last == '"') || (first == '[' && last == ']');
  }
}
