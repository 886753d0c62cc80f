package io.accesslog.serde;

import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** The Hadoop counter of bad lines. Fetch tasks and Spark have no counters. */
final class BadLineCounter {
  private BadLineCounter() {}

  static void add(@Nullable Reporter reporter, int lines) {
    if (reporter != null && lines > 0) {
      reporter.incrCounter("accesslog", "BAD_LINES", lines);
    }
  }
}
