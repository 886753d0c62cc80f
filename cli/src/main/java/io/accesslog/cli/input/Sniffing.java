package io.accesslog.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** What a line's raw bytes give away. */
final class Sniffing {
  private Sniffing() {}

  static boolean hasTab(byte[] line) {
    return new String(line, ISO_8859_1).contains("\t");
  }
}
