package io.accesslog.benchmarks.lines;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;

/** Fills batches from memory. Unlike a row scan, it also pays to read bytes and find line ends. */
final class BatchScan implements Scan {
  private final Batches batches;
  private final int linesPerRun;

  /** A run seldom ends with a batch; the rows beyond it count towards the next. */
  private int rowsAhead;

  BatchScan(Properties table, List<Text> lines) throws IOException {
    JobConf conf = new JobConf();
    Path file = LoopFileSystem.add(conf, Lines.join(lines));
    Batches.plan(conf, table, file);
    batches = new Batches(conf, file, LoopFileSystem.LENGTH);
    linesPerRun = lines.size();
  }

  @Override
  public void run(Sink sink) throws IOException {
    while (rowsAhead < linesPerRun) {
      if (!batches.next()) {
        throw new EOFException("The reader stopped on an endless file.");
      }
      rowsAhead += batches.batch().size;
      sink.accept(batches.batch());
    }
    rowsAhead -= linesPerRun;
  }
}
