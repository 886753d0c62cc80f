package io.accesslog.benchmarks.lines;

import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;

/** One contender, set up to read the same lines again and again. */
interface Scan {
  /** Reads the lines once, and hands over each value, or each batch. They are reused. */
  void run(Consumer<@Nullable Object> sink) throws IOException, SerDeException;
}
