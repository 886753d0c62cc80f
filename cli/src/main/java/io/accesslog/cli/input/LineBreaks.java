package io.accesslog.cli.input;

/** Finds where a block of text may be cut. */
public final class LineBreaks {
  private LineBreaks() {}

  /** The index after the range's last LF or CR, or {@code from} if it has neither. */
  public static int afterLast(byte[] bytes, int from, int to) {
    int index = to;
    while (index > from && bytes[index - 1] != '\n' && bytes[index - 1] != '\r') {
      index--;
    }
    return index;
  }
}
