package io.accesslog.udf.call;

/**
 * The spaces that fill a CHAR are no part of its value. Hive's optimizer rewrites a CHAR constant
 * as a STRING that has them, so an argument that names something drops them whatever its type.
 */
final class CharPadding {
  private CharPadding() {}

  /** Where the padding starts. */
  static int start(byte[] bytes, int start, int end) {
    while (end > start && bytes[end - 1] == ' ') {
      end--;
    }
    return end;
  }
}
