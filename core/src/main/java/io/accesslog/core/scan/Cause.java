package io.accesslog.core.scan;

import java.nio.charset.StandardCharsets;

/** Why a line could not be read. Never holds log data, which may be secret. Immutable. */
public final class Cause {
  private final byte[] utf8;

  public Cause(String text) {
    utf8 = text.getBytes(StandardCharsets.UTF_8);
  }

  /** Shared: do not change it. */
  public byte[] utf8() {
    return utf8;
  }

  @Override
  public String toString() {
    return new String(utf8, StandardCharsets.UTF_8);
  }
}
