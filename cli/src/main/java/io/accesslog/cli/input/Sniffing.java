package io.accesslog.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;

/** What a line's raw bytes give away. */
final class Sniffing {
  private Sniffing() {}

  static boolean hasTab(byte[] line) {
    return new String(line, ISO_8859_1).contains("\t");
  }

  /** Why no format could read a file that starts so, and what to do. */
  static Optional<String> notText(byte[] firstLine) {
    String bytes = new String(firstLine, ISO_8859_1);
    if (bytes.startsWith("\377\376") || bytes.startsWith("\376\377")) {
      return Optional.of("the file is UTF-16; convert it with 'iconv -f UTF-16 -t UTF-8'.");
    }
    if (bytes.startsWith("\037\213")) {
      return Optional.of("the file is compressed with gzip; end its name in .gz.");
    }
    return Optional.empty();
  }
}
