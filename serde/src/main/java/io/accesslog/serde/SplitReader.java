package io.accesslog.serde;

import io.accesslog.batch.HadoopSplit;
import io.accesslog.batch.LineRange;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RecordReader;

/** What the readers of rows and of batches share. */
abstract class SplitReader implements RecordReader<LongWritable, Writable> {
  final LineRange lines;

  private final HadoopSplit split;
  private int placeholders;

  /** {@code placeholders} is how many records Hive will throw away as a file's header lines. */
  SplitReader(HadoopSplit split, int placeholders) {
    this.split = split;
    this.placeholders = split.isFirst() ? placeholders : 0;
    lines = split.lines();
  }

  /**
   * Whether to hand Hive an empty record now. It skips header lines by dropping records, and must
   * not drop a real one, or a whole batch, in place of a line that is not passed on.
   */
  final boolean takePlaceholder() {
    if (placeholders <= 0) {
      return false;
    }
    placeholders--;
    return true;
  }

  final void dropPlaceholders() {
    placeholders = 0;
  }

  @Override
  public final LongWritable createKey() {
    return new LongWritable();
  }

  /** Hive takes a position of 0 for the start of a file, and skips its header lines again. */
  @Override
  public long getPos() {
    return lines.hasStarted() ? Math.max(lines.nextOffset(), 1) : split.start();
  }

  @Override
  public final float getProgress() throws IOException {
    return split.progress();
  }

  @Override
  public final void close() throws IOException {
    split.close();
  }
}
