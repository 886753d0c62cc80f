package io.accesslog.udf.call;

import java.util.Map;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a call, and its value in the current row. Each {@code accept} method takes the
 * next value and returns whether the body can run with it; if not, the row's result is NULL.
 */
abstract class Argument {
  enum Type {
    TEXT("a STRING, VARCHAR or CHAR"),
    TIME("a TIMESTAMP, STRING, VARCHAR or CHAR"),
    INTEGER("an integer"),
    TEXT_MAP("a MAP of strings to strings");

    final String description;

    Type(String description) {
      this.description = description;
    }
  }

  final String name;
  final Type type;

  Argument(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  boolean acceptText(byte[] bytes, int start, int end) {
    return false;
  }

  boolean acceptInteger(long value) {
    return false;
  }

  boolean acceptTimestamp(long epochSecond, int nanos) {
    return false;
  }

  boolean acceptMap(Map<Text, Text> entries) {
    return false;
  }

  boolean acceptNull() {
    return false;
  }

  /**
   * What was wrong with the value last refused, if a query that gives it as a constant is a
   * mistake. Unreadable data is no mistake.
   */
  @Nullable String mistake() {
    return null;
  }
}
