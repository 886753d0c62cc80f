package io.accesslog.core.field;

import io.accesslog.core.format.Field;
import org.jspecify.annotations.Nullable;

/** One of the {@link RequestParts} of a format that logs the request line, its target, or both. */
final class RequestPartSource extends Source {
  final @Nullable Source request;
  final @Nullable Source target;
  final int part;

  RequestPartSource(Field field, @Nullable Source request, @Nullable Source target, int part) {
    super(field);
    this.request = request;
    this.target = target;
    this.part = part;
  }

  @Override
  public boolean read(MatchedLine line, Value out) {
    return line.work.request.read(line, this, out);
  }

  @Override
  public int plainSlot() {
    return WORKED_OUT;
  }

  @Override
  public long workOutSpan(MatchedLine line) {
    return line.work.request.span(line, this);
  }
}
