package io.accesslog.udf.call;

/** Text from the current row. The bytes are the engine's: do not keep or change them. */
public class TextArgument extends Argument {
  private final boolean required;
  private byte[] bytes = {};
  private int start;
  private int end;
  private boolean present;

  TextArgument(String name, boolean required) {
    super(name, Type.TEXT);
    this.required = required;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** False when the value is NULL or left out, and the text is then empty. */
  public boolean isPresent() {
    return present;
  }

  @Override
  boolean acceptText(byte[] text, int from, int to) {
    // Rows mostly share a buffer, and storing a reference costs a garbage collector barrier.
    if (bytes != text) {
      bytes = text;
    }
    start = from;
    end = to;
    present = true;
    return !required || !isBlank();
  }

  @Override
  boolean acceptNull() {
    start = 0;
    end = 0;
    present = false;
    return !required;
  }

  private boolean isBlank() {
    for (int i = start; i < end; i++) {
      if (bytes[i] != ' ' && (bytes[i] < '\t' || bytes[i] > '\r')) {
        return false;
      }
    }
    return true;
  }
}
