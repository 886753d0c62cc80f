package io.accesslog.core.uri;

import io.accesslog.core.text.Bytes;

/** Where the path and the query lie in a URI, or in a whole request line. Reusable. */
public final class UriParts {
  private static final byte[] PROTOCOL = {' ', 'H', 'T', 'T', 'P', '/'};
  private static final int LONGEST_PROTOCOL = " HTTP/1.1".length();

  private int pathStart;
  private int pathEnd;
  private int queryEnd;

  public void split(byte[] bytes, int start, int end) {
    int space = Bytes.lastIndexOf(bytes, Math.max(start, end - LONGEST_PROTOCOL), end, ' ');
    if (space >= 0 && Bytes.startsWith(bytes, space, end, PROTOCOL)) {
      int afterMethod = Bytes.indexOf(bytes, start, space, ' ') + 1;
      start = afterMethod <= space ? afterMethod : start;
      end = space;
    }
    splitTarget(bytes, start, end);
  }

  /** For a URI alone. */
  public void splitTarget(byte[] bytes, int start, int end) {
    pathEnd = RequestTarget.pathEnd(bytes, start, end);
    queryEnd = RequestTarget.queryEnd(bytes, pathEnd, end);
    pathStart = RequestTarget.pathStart(bytes, start, pathEnd);
  }

  public int pathStart() {
    return pathStart;
  }

  /** The position of the {@code ?}, or else {@link #queryEnd}. */
  public int pathEnd() {
    return pathEnd;
  }

  public int queryEnd() {
    return queryEnd;
  }
}
