package io.accesslog.serde;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RecordReader;

/** What the readers of rows and of batches share. */
abstract class SplitReader implements RecordReader<LongWritable, Writable> {
  final SplitLines split;

  SplitReader(SplitLines split) {
    this.split = split;
  }

  @Override
  public final LongWritable createKey() {
    return new LongWritable();
  }

  @Override
  public final long getPos() {
    return split.position();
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
