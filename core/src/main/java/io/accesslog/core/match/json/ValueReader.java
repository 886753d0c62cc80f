package io.accesslog.core.match.json;

import static io.accesslog.core.match.json.JsonCursor.FAILED;

import io.accesslog.core.match.Cause;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.ListCursor;
import io.accesslog.core.match.Match;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Span;
import org.jspecify.annotations.Nullable;

/** The general path from a key's value to its fields' spans. Not thread-safe. */
final class ValueReader {
  private static final Cause OTHER_KIND =
      new Cause("line: expected an access log entry, not another message of the server");

  private final JsonCursor cursor;
  private final long[] spans;
  private final boolean isPreset;
  private final @Nullable LineMatcher[] cutters;
  private final ListCursor elements = new ListCursor();

  ValueReader(Template template, JsonCursor cursor, long[] spans) {
    this.cursor = cursor;
    this.spans = spans;
    isPreset = template.isPreset;
    cutters = new LineMatcher[template.shapes.size()];
    for (Shape shape : template.shapes) {
      cutters[shape.index] = shape.layout == null ? null : shape.layout.newMatcher();
    }
  }

  static boolean hasValue(byte[] bytes, long span) {
    return Span.isPlain(span)
        || (Span.start(span) < Span.end(span)
            && span != Span.ABSENT
            && !Span.isDash(bytes, Span.start(span), Span.end(span)));
  }

  /** Returns the position after the value, or {@link JsonCursor#FAILED}. */
  int read(Key key, int start, int depth) {
    int end = cursor.value(start, depth);
    if (end == FAILED || cursor.bytes[start] == 'n') {
      return end;
    }
    if (key.requiredStart != null
        && !Bytes.startsWith(cursor.bytes, start + 1, end, key.requiredStart)) {
      return cursor.fail(OTHER_KIND, start);
    }
    boolean plain = cursor.plain;
    for (Shape shape : key.shapes) {
      boolean isArray = cursor.bytes[start] == '[';
      if (!(isArray ? array(shape, start, end) : take(shape, start, end, plain))) {
        return FAILED;
      }
    }
    return end;
  }

  /** An array of scalars is their list, where the template allows that. Others stay JSON. */
  private boolean array(Shape shape, int start, int end) {
    FieldSyntax first = shape.fields[0];
    byte[] bytes = cursor.bytes;
    if (!shape.inArray && !first.joinsStrings && !first.isCheckedNumber) {
      return take(shape, start, end, false);
    }
    int from = cursor.space(start + 1);
    int to = from;
    int count = 0;
    boolean strings = bytes[from] == '"';
    for (int position = from; position < end - 1; count++) {
      int b = bytes[position];
      if (b == '{' || b == '[' || b == 'n' || (b == '"') != strings) {
        return (b == 'n' && cursor.space(from + 4) == end - 1) || take(shape, start, end, false);
      }
      to = cursor.value(position, 0);
      position = cursor.space(cursor.space(to) + 1);
    }
    if (count <= 1) {
      return count == 0 || take(shape, from, to, cursor.plain);
    }
    int quote = strings && first.joinsStrings ? 1 : 0;
    return shape.isOneField()
        ? set(first, from + quote, to - quote, false)
        : take(shape, start, end, false);
  }

  /** {@code plainString} says of a string that it is ASCII with no escape. */
  private boolean take(Shape shape, int start, int end, boolean plainString) {
    byte[] bytes = cursor.bytes;
    boolean isString = bytes[start] == '"';
    int from = isString ? start + 1 : start;
    int to = isString ? end - 1 : end;
    if (shape.isOneField()) {
      return set(shape.fields[0], from, to, isString && plainString);
    }
    if (from == to || Span.isDash(bytes, from, to)) {
      return true;
    }
    LineMatcher cutter = cutters[shape.index];
    if (cutter == null) {
      return !isString || address(shape, from, to, plainString);
    }
    if (cutter.match(bytes, shape.quoted ? start : from, shape.quoted ? end : to) != Match.WHOLE) {
      // A preset has another shape for such a value.
      return isPreset || fail(shape.misfit, from);
    }
    for (int i = 0; i < shape.fields.length; i++) {
      spans[shape.fields[i].slot] = cutter.spans()[shape.layoutSlots[i]];
    }
    return true;
  }

  /** An IPv6 address has a port only if it is in brackets. */
  private boolean address(Shape shape, int start, int end, boolean plain) {
    byte[] bytes = cursor.bytes;
    int bracket = bytes[start] == '[' ? 1 : 0;
    int hostEnd = Bytes.indexOf(bytes, start, end, bracket == 1 ? ']' : ':');
    int port = hostEnd + bracket + 1;
    if (port >= end || bytes[port - 1] != ':' || Bytes.skipDigits(bytes, port, end) < end) {
      int trim = hostEnd == end - 1 ? bracket : 0;
      return set(shape.fields[0], start + trim, end - trim, plain);
    }
    spans[shape.fields[1].slot] = Span.of(port, end, true);
    return set(shape.fields[0], start + bracket, hostEnd, plain);
  }

  private boolean set(FieldSyntax field, int start, int end, boolean plain) {
    byte[] bytes = cursor.bytes;
    if (!field.accepts(bytes, start, end, elements)) {
      return fail(field.misfit, start);
    }
    boolean encoded = field.isEncoded && Bytes.indexOf(bytes, start, end, '%') < end;
    spans[field.slot] = Span.of(start, end, plain && !field.isCheckedNumber && !encoded);
    return true;
  }

  private boolean fail(Cause cause, int position) {
    cursor.fail(cause, position);
    return false;
  }
}
