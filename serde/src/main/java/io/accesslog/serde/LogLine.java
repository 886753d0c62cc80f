package io.accesslog.serde;

import io.accesslog.core.read.UnreadableException;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A line from {@link AccessLogInputFormat}, which knows its place for the SerDe's errors. */
final class LogLine extends Text {
  String file = "";
  long offset;

  /** The failure's message, with the place of its line if the record knows that. */
  static String describe(UnreadableException failure, @Nullable Object record) {
    return record instanceof LogLine
        ? describe(failure, ((LogLine) record).file, ((LogLine) record).offset)
        : String.valueOf(failure.getMessage());
  }

  static String describe(UnreadableException failure, String file, long offset) {
    return failure.getMessage() + " The line starts at byte " + offset + " of " + file + ".";
  }
}
