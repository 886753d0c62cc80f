package io.accesslog.core.uri;

import io.accesslog.core.text.Bytes;

/** Finds the path and the query in a relative or absolute URI. */
public final class RequestTarget {
  private RequestTarget() {}

  /** The position of the {@code #} that ends path and query, or {@code end}. */
  public static int queryEnd(byte[] bytes, int start, int end) {
    return Bytes.indexOf(bytes, start, end, '#');
  }

  /** The position of the first {@code ?} or {@code #}, or {@code end}. */
  public static int pathEnd(byte[] bytes, int start, int end) {
    return Bytes.indexOfEither(bytes, start, end, '?', '#');
  }

  /** The position after {@code scheme://host}, or {@code start} if the URI has none. */
  public static int pathStart(byte[] bytes, int start, int pathEnd) {
    if (start < pathEnd && bytes[start] == '/') {
      return start;
    }
    int position = start;
    while (position < pathEnd && Bytes.isLetter(bytes[position])) {
      position++;
    }
    while (position > start && position < pathEnd && isSchemeByte(bytes[position])) {
      position++;
    }
    boolean absolute =
        position > start
            && pathEnd - position >= 3
            && bytes[position] == ':'
            && bytes[position + 1] == '/'
            && bytes[position + 2] == '/';
    return absolute ? Bytes.indexOf(bytes, position + 3, pathEnd, '/') : start;
  }

  private static boolean isSchemeByte(byte b) {
    return Bytes.isLetter(b) || Bytes.isDigit(b) || b == '+' || b == '-' || b == '.';
  }
}
