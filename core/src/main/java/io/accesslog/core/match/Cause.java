package io.accesslog.core.match;

import io.accesslog.core.text.ByteSink;
import java.nio.charset.StandardCharsets;

/** Why a line could not be read. Never holds log data, which may be secret. Immutable. */
public final class Cause {
  private static final byte[] AT_BYTE = " at byte ".getBytes(StandardCharsets.US_ASCII);

  private final byte[] utf8;

  public Cause(String text) {
    utf8 = text.getBytes(StandardCharsets.UTF_8);
  }

  /** Appends the whole reason. A negative position is left out. */
  public void appendAt(int position, ByteSink out) {
    out.append(utf8);
    if (position >= 0) {
      out.append(AT_BYTE);
      out.appendNumber(position, 1);
    }
  }

  public String at(int position) {
    ByteSink reason = new ByteSink();
    appendAt(position, reason);
    return reason.toString();
  }

  @Override
  public String toString() {
    return new String(utf8, StandardCharsets.UTF_8);
  }
}
