package io.accesslog.core.field;

import io.accesslog.core.format.Field;
import io.accesslog.core.text.Bytes;
import java.nio.charset.StandardCharsets;

/**
 * A part of another field's value. One class for all parts, so that the JIT can inline its calls.
 */
final class DerivedSource extends Source {
  enum Part {
    /** Of a path logged apart from its query: it may be decoded, and hold a question mark. */
    PATH_ALONE,
    PARAMETER,
    COOKIE,
    ALL,
    NOTHING
  }

  private final Source whole;
  private final Part part;

  /** The name of a parameter or cookie: the column's, after its prefix. */
  private final byte[] key;

  DerivedSource(Field field, Source whole, Part part) {
    super(field);
    this.whole = whole;
    this.part = part;
    key = field.name().substring(field.name().indexOf('_') + 1).getBytes(StandardCharsets.UTF_8);
  }

  @Override
  public boolean read(MatchedLine line, Value out) {
    if (part == Part.NOTHING || !whole.read(line, out)) {
      return false;
    }
    switch (part) {
      case PATH_ALONE:
        return RequestParts.narrowToPath(out);
      case PARAMETER:
        return line.work.params.find(out, key);
      case COOKIE:
        return cookie(out);
      default:
        return true;
    }
  }

  private boolean cookie(Value header) {
    byte[] bytes = header.bytes;
    for (int start = header.start, end; start < header.end; start = end + 1) {
      end = Bytes.indexOf(bytes, start, header.end, ';');
      // IIS logs a space as a plus.
      while (start < end && (bytes[start] == ' ' || bytes[start] == '+')) {
        start++;
      }
      int equals = Bytes.indexOf(bytes, start, end, '=');
      if (equals < end && Bytes.equalsIgnoreCase(bytes, start, equals, key)) {
        return header.setPart(header, equals + 1, end);
      }
    }
    return false;
  }
}
