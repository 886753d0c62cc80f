package io.accesslog.engines;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Lays out the suite's logs: the committed ones, and those that are easier made than kept. */
public final class Logs {
  private Logs() {}

  static Path layOut(Path committed, Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(committed)) {
      for (Path path : paths.toList()) {
        Files.copy(path, folder.resolve(committed.relativize(path)));
      }
    }
    Path plain = Files.createDirectory(folder.resolve("numbered")).resolve("access.log");
    writeNumbered(plain, 5000);
    Path gzip = Files.createDirectory(folder.resolve("numbered-gzip")).resolve("access.log.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip))) {
      Files.copy(plain, out);
    }
    return folder;
  }

  /**
   * Writes lines 1 to {@code count} in the combined format. Line n asks for /page/n and is sent n
   * bytes. Every tenth has status 404 and comes from 198.51.100.7, the others from 203.0.113.9.
   */
  public static void writeNumbered(Path file, int count) throws IOException {
    Files.write(file, IntStream.rangeClosed(1, count).mapToObj(Logs::numberedLine).toList());
  }

  private static String numberedLine(int n) {
    return String.format(
        Locale.ROOT,
        "%s - - [01/Mar/2024:00:%02d:00 +0000] \"GET /page/%d HTTP/1.1\" %d %d \"-\" \"curl/8.5.0\"",
        n % 10 == 0 ? "198.51.100.7" : "203.0.113.9",
        n % 60,
        n,
        n % 10 == 0 ? 404 : 200,
        n);
  }
}
