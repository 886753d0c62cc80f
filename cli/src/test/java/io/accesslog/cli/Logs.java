package io.accesslog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Inputs for the commands' tests. */
final class Logs {
  static final String GOOD =
      "203.0.113.9 - - [02/Mar/2026:10:00:00 +0000] \"GET /a?id=7 HTTP/1.1\" 200 12 \"-\" \"curl\"\n";
  static final String CUT_OFF = GOOD.substring(0, GOOD.length() - 3) + "\n";

  private Logs() {}

  static Path sample(String preset) {
    return TestHive.root().resolve("samples/" + preset + ".log");
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** All that a folder holds, at any depth. */
  static List<String> tree(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.skip(1).map(path -> folder.relativize(path).toString()).sorted().toList();
    }
  }
}
