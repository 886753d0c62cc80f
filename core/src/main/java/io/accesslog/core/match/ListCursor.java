package io.accesslog.core.match;

import io.accesslog.core.format.Field;
import io.accesslog.core.format.Trait;

/** Walks the elements of a list as logged, without the spaces around them. Reusable. */
public final class ListCursor {
  private byte[] bytes = {};
  private byte separator;
  private int next;
  private int listEnd;
  private int start;
  private int end;

  public void reset(Field list, byte[] line, int from, int to) {
    bytes = line;
    separator =
        (byte) (list.is(Trait.SPLIT_AT_BARS) ? '|' : list.is(Trait.SPLIT_AT_SPACES) ? ' ' : ',');
    next = from == to ? to + 1 : from;
    listEnd = to;
  }

  public boolean next() {
    if (next > listEnd) {
      return false;
    }
    start = next;
    end = start;
    while (end < listEnd && bytes[end] != separator && !isGroupColon(end)) {
      end++;
    }
    next = end + 1;
    // nginx leaves a colon at the end if the last group had no server.
    if (end < listEnd && bytes[end] == ':' && isBlank(next)) {
      next = listEnd + 1;
    }
    while (start < end && bytes[start] == ' ') {
      start++;
    }
    while (end > start && bytes[end - 1] == ' ') {
      end--;
    }
    return true;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  private boolean isBlank(int from) {
    return from == listEnd || (from + 1 == listEnd && bytes[from] == ' ');
  }

  /** nginx puts " : " between the servers of different upstream groups. */
  private boolean isGroupColon(int at) {
    return bytes[at] == ':'
        && separator == ','
        && at > start
        && bytes[at - 1] == ' '
        && (at + 1 == listEnd || bytes[at + 1] == ' ');
  }
}
