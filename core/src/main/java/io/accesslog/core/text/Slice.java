package io.accesslog.core.text;

/** A range of someone else's bytes, which its holder points elsewhere again and again. */
public class Slice {
  public byte[] bytes = {};
  public int start;
  public int end;

  /** Known to be ASCII, and so valid text in any charset. */
  public boolean ascii;

  public final int length() {
    return end - start;
  }

  /** Always true, for use as the last line of a method that says whether there is a value. */
  public final boolean set(byte[] source, int from, int to, boolean isAscii) {
    // Storing a reference costs a garbage collector's barrier, and the buffer is mostly the same.
    if (bytes != source) {
      bytes = source;
    }
    start = from;
    end = to;
    ascii = isAscii;
    return true;
  }

  /** Takes what was appended to {@code sink} since it had the length {@code from}. */
  public final boolean setAppended(ByteSink sink, int from, boolean isAscii) {
    return set(sink.array(), from, sink.length(), isAscii);
  }

  public final boolean setPart(Slice source, int from, int to) {
    return set(source.bytes, from, to, source.ascii);
  }
}
