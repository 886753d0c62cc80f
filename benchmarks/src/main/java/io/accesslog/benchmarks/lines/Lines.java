package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Traffic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;

/**
 * The lines of one pass: a few megabytes, so neither the caches nor the branches can learn them.
 */
public final class Lines {
  static final int COUNT = 10_000;

  private Lines() {}

  /** From a file if one is named, else generated. */
  static List<Text> of(String format, String file) throws IOException {
    return file.isEmpty() ? generated(LogStyle.of(format), COUNT) : read(Path.of(file));
  }

  static List<Text> generated(LogStyle style, int count) {
    return Traffic.busy(count).map(style::line).map(Text::new).toList();
  }

  /**
   * Moves the lines together. Left among the generator's garbage, each would cost cache misses that
   * a line just read from a file does not.
   */
  static void pack() {
    System.gc();
  }

  /** As a file would hold them. */
  public static byte[] join(List<Text> lines) {
    ByteArrayOutputStream bytes =
        new ByteArrayOutputStream(lines.stream().mapToInt(line -> line.getLength() + 1).sum());
    for (Text line : lines) {
      bytes.write(line.getBytes(), 0, line.getLength());
      bytes.write('\n');
    }
    return bytes.toByteArray();
  }

  /** A file's first records; a short file is repeated. */
  private static List<Text> read(Path file) throws IOException {
    List<Text> records = new ArrayList<>();
    try (LineReader reader = new LineReader(Files.newInputStream(file))) {
      Text line = new Text();
      while (records.size() < COUNT && reader.readLine(line) > 0) {
        if (line.getLength() > 0 && line.getBytes()[0] != '#') {
          records.add(new Text(line));
        }
      }
    }
    if (records.isEmpty()) {
      throw new IllegalArgumentException(file + " has no records.");
    }
    return IntStream.range(0, COUNT)
        .mapToObj(i -> new Text(records.get(i % records.size())))
        .toList();
  }
}
