package io.accesslog.serde;

import io.accesslog.batch.LineRange;
import io.accesslog.core.read.UnreadableException;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A line from {@link AccessLogInputFormat}, which knows its place for the SerDe's errors. */
final class LocatedText extends Text {
  String file = "";
  long offset;

  /** The failure's message, with the place of its line if the record knows that. */
  static String describe(UnreadableException failure, @Nullable Object record) {
    return record instanceof LocatedText
        ? LineRange.describe(failure, ((LocatedText) record).file, ((LocatedText) record).offset)
        : String.valueOf(failure.getMessage());
  }
}
