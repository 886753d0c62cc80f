package io.accesslog.benchmarks.lines;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Fills batches from memory. Unlike a row scan, it also pays to read bytes and find line ends. */
final class BatchScan implements Scan {
  private final Batches batches;
  private final int linesPerRun;

  /** A run seldom ends with a batch; the rows beyond it count towards the next. */
  private int rowsAhead;

  BatchScan(Properties table, List<Text> lines) throws IOException {
    JobConf conf = new JobConf();
    Path file = LoopFileSystem.add(conf, join(lines));
    batches = new Batches(conf, table, file, LoopFileSystem.LENGTH);
    linesPerRun = lines.size();
  }

  @Override
  public void run(Consumer<@Nullable Object> sink) throws IOException {
    while (rowsAhead < linesPerRun) {
      if (!batches.next()) {
        throw new EOFException("The reader stopped on an endless file.");
      }
      rowsAhead += batches.batch().size;
      sink.accept(batches.batch());
    }
    rowsAhead -= linesPerRun;
  }

  private static byte[] join(List<Text> lines) {
    int length = lines.stream().mapToInt(line -> line.getLength() + 1).sum();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(length);
    for (Text line : lines) {
      bytes.write(line.getBytes(), 0, line.getLength());
      bytes.write('\n');
    }
    return bytes.toByteArray();
  }
}
