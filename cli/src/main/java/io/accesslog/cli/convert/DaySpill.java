package io.accesslog.cli.convert;

import io.accesslog.cli.columnar.FileOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** Sorts lines into a temporary file for each day, so that a second pass meets them in order. */
final class DaySpill {
  private static final int BUFFERED_BYTES = 4 << 20;

  private final Path folder;
  private final Map<Long, Path> files = new TreeMap<>();

  /** {@code folder} is a free name. */
  DaySpill(Path folder) {
    this.folder = folder;
  }

  /** One thread's buffer, for the rows of a vector of lines. */
  final class Buffer implements PartWriters.Overflow {
    private final BytesColumnVector lines;
    private final Map<Long, ByteArrayOutputStream> days = new HashMap<>();
    private int size;

    Buffer(BytesColumnVector lines) {
      this.lines = lines;
    }

    @Override
    public void add(long day, int row) throws IOException {
      ByteArrayOutputStream text = days.computeIfAbsent(day, unused -> new ByteArrayOutputStream());
      text.write(lines.vector[row], lines.start[row], lines.length[row]);
      text.write('\n');
      size += lines.length[row];
      if (size > BUFFERED_BYTES) {
        flush();
      }
    }

    void flush() throws IOException {
      for (Map.Entry<Long, ByteArrayOutputStream> day : days.entrySet()) {
        append(day.getKey(), day.getValue());
      }
      days.clear();
      size = 0;
    }
  }

  private synchronized void append(long day, ByteArrayOutputStream text) throws IOException {
    if (files.isEmpty()) {
      Files.createDirectory(folder);
    }
    Path file = files.computeIfAbsent(day, unused -> folder.resolve(day + ".log"));
    try (OutputStream out = FileOutput.append(file)) {
      text.writeTo(out);
    }
  }

  /** Each file is deleted as it is read. */
  synchronized List<LogText> texts() throws IOException {
    List<LogText> texts = new ArrayList<>();
    for (Path file : files.values()) {
      texts.add(
          new LogText(
              file.toString(),
              "",
              Files.size(file),
              () -> Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE)));
    }
    return texts;
  }
}
