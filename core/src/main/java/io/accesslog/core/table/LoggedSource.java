package io.accesslog.core.table;

import io.accesslog.core.format.Escape;
import io.accesslog.core.format.Field;
import io.accesslog.core.time.LoggedTime;
import org.jspecify.annotations.Nullable;

/** A field that the line holds. */
final class LoggedSource extends Source {
  final int slot;
  final Escape escape;
  private final int timeParts;

  LoggedSource(Field field, int slot, Escape escape, int timeParts) {
    super(field);
    this.slot = slot;
    this.escape = escape;
    this.timeParts = timeParts;
  }

  @Override
  boolean read(Line line, Value out) {
    return line.decode(field, escape, line.spans[slot], out);
  }

  @Override
  long span(Line line) {
    return line.spans[slot];
  }

  @Override
  int timeParts() {
    return timeParts;
  }

  @Override
  @Nullable LoggedTime time(Line line) {
    return line.scanner().time(slot);
  }
}
