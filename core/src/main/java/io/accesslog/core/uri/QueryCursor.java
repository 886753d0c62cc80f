package io.accesslog.core.uri;

import io.accesslog.core.text.Bytes;

/** Walks the {@code name=value} pairs of a query string, still encoded. Reusable. */
public final class QueryCursor {
  private byte[] bytes = new byte[0];
  private int end;
  private int nameStart;
  private int nameEnd;
  private int pairEnd;

  public void reset(byte[] query, int start, int queryEnd) {
    bytes = query;
    end = queryEnd;
    pairEnd = start - 1;
  }

  /** Moves to the next pair that is not empty. A name without {@code =} has an empty value. */
  public boolean next() {
    do {
      nameStart = pairEnd + 1;
      if (nameStart >= end) {
        return false;
      }
      pairEnd = Bytes.indexOf(bytes, nameStart, end, '&');
    } while (pairEnd == nameStart);
    nameEnd = Bytes.indexOf(bytes, nameStart, pairEnd, '=');
    return true;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int nameStart() {
    return nameStart;
  }

  public int nameEnd() {
    return nameEnd;
  }

  public int valueStart() {
    return Math.min(nameEnd + 1, pairEnd);
  }

  public int valueEnd() {
    return pairEnd;
  }
}
