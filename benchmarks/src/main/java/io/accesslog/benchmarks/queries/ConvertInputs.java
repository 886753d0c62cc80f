package io.accesslog.benchmarks.queries;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Logs in other shapes, made from the lines of a {@code combined} one. */
record ConvertInputs(Scratch scratch) {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy", Locale.ENGLISH);

  /** The whole log, as often as it takes to have so many lines. */
  Path repeated(Path log, long lines) throws IOException {
    byte[] bytes = Files.readAllBytes(log);
    long each = new String(bytes, ISO_8859_1).lines().count();
    if (each == 0 || bytes[bytes.length - 1] != '\n') {
      throw new IllegalArgumentException(log + " must end with a line break.");
    }
    Path file = scratch.newFile("access.log");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (long written = 0; written < lines; written += each) {
        out.write(bytes);
      }
    }
    return file;
  }

  /** A folder of gzip files, which share the log's first lines among them. */
  Path rotated(Path log, int files, long linesEach) throws IOException {
    Path folder = Files.createTempDirectory(scratch.folder(), "rotated");
    try (BufferedReader in = Files.newBufferedReader(log, ISO_8859_1)) {
      for (int age = files; age > 0; age--) {
        Path file = folder.resolve("access.log." + age + ".gz");
        try (OutputStream disk = Files.newOutputStream(file);
            Writer out = new OutputStreamWriter(new GZIPOutputStream(disk, 1 << 16), ISO_8859_1)) {
          for (long line = 0; line < linesEach; line++) {
            out.write(in.readLine() + "\n");
          }
        }
      }
    }
    return folder;
  }

  Path firstLines(Path log, long lines) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(log, ISO_8859_1)) {
      List<String> excerpt = in.lines().limit(lines).toList();
      return Files.write(scratch.newFile("access.log"), excerpt, ISO_8859_1);
    }
  }

  /** Each line on a random day of one year. */
  Path shuffledYear(Path log) throws IOException {
    List<String> days =
        LocalDate.of(2026, 1, 1).datesUntil(LocalDate.of(2027, 1, 1)).map(DAY::format).toList();
    Random random = new Random(1);
    Path file = scratch.newFile("access.log");
    try (BufferedReader in = Files.newBufferedReader(log, ISO_8859_1);
        Writer out = Files.newBufferedWriter(file, ISO_8859_1)) {
      for (String line; (line = in.readLine()) != null; ) {
        String day = days.get(random.nextInt(days.size()));
        int at = line.indexOf('[') + 1;
        out.write(line.substring(0, at) + day + line.substring(at + day.length()) + "\n");
      }
    }
    return file;
  }
}
