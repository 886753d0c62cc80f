package io.accesslog.udf;

import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.uri.RequestTarget;

/** Where the path and the query lie in a URI, or in a whole request line. Reusable. */
final class UriParts {
  private static final byte[] PROTOCOL = {' ', 'H', 'T', 'T', 'P', '/'};
  private static final int LONGEST_PROTOCOL = " HTTP/1.1".length();

  int pathStart;

  /** The position of the {@code ?}, or else {@link #queryEnd}. */
  int pathEnd;

  int queryEnd;

  void split(byte[] bytes, int start, int end) {
    int space = Bytes.lastIndexOf(bytes, Math.max(start, end - LONGEST_PROTOCOL), end, ' ');
    if (space >= 0 && Bytes.startsWith(bytes, space, end, PROTOCOL)) {
      int afterMethod = Bytes.indexOf(bytes, start, space, ' ') + 1;
      start = afterMethod <= space ? afterMethod : start;
      end = space;
    }
    queryEnd = Bytes.indexOf(bytes, start, end, '#');
    pathEnd = RequestTarget.pathEnd(bytes, start, queryEnd);
    pathStart = RequestTarget.pathStart(bytes, start, pathEnd);
  }
}
