package io.accesslog.core.table;

import io.accesslog.core.format.Field;
import io.accesslog.core.scan.Span;
import io.accesslog.core.time.LoggedTime;
import org.jspecify.annotations.Nullable;

/** Where one field's value comes from, in lines of one format. Immutable. */
abstract class Source {
  final Field field;

  Source(Field field) {
    this.field = field;
  }

  /** Sets the value's exact bytes: escapes undone, but no charset applied. False for NULL. */
  abstract boolean read(Line line, Value out);

  /** Where the line has the field: {@link Span#ABSENT} if it is derived, or left out. */
  long span(Line line) {
    return Span.ABSENT;
  }

  /** The TimeSyntax parts that {@link #time} gives. */
  int timeParts() {
    return 0;
  }

  @Nullable LoggedTime time(Line line) {
    return null;
  }
}
