package io.accesslog.benchmarks.lines;

import java.io.IOException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;

/** One contender, set up to read the same lines again and again. */
interface Scan {
  interface Sink {
    void accept(@Nullable Object value);
  }

  /** Reads the lines once, and hands over each value, or each batch. They are reused. */
  void run(Sink sink) throws IOException, SerDeException;
}
