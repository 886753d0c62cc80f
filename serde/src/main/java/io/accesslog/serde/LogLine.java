package io.accesslog.serde;

import io.accesslog.core.table.UnreadableException;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A line from {@link AccessLogInputFormat}, which knows its place for the SerDe's errors. */
final class LogLine extends Text {
  String file = "";
  long offset;

  static UnreadableException locate(UnreadableException failure, @Nullable Object record) {
    if (record instanceof LogLine) {
      return failure.at(((LogLine) record).file, ((LogLine) record).offset);
    }
    return failure;
  }
}
