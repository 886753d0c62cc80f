package io.accesslog.core.field;

import io.accesslog.core.format.Field;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.uri.RequestTarget;
import io.accesslog.core.uri.UriParts;
import java.nio.charset.StandardCharsets;

/**
 * A part of another field's value. One class for all parts, so that the JIT can inline its calls.
 */
final class DerivedSource extends Source {
  enum Part {
    METHOD,
    TARGET,
    VERSION,
    /** Of a target, which may have a query. */
    PATH,
    /** Of a path logged apart from its query: it may be decoded, and hold a question mark. */
    PATH_ALONE,
    QUERY,
    PARAMETER,
    COOKIE,
    ALL,
    NOTHING
  }

  private static final byte[] ROOT = {'/'};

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
    switch (part) {
      case METHOD:
        return line.work.request.method(line, whole, out);
      case TARGET:
        return line.work.request.target(line, whole, out);
      case VERSION:
        return line.work.request.version(line, whole, out);
      default:
        return part != Part.NOTHING && whole.read(line, out) && narrow(line, out);
    }
  }

  private boolean narrow(MatchedLine line, Value value) {
    switch (part) {
      case PATH:
        return path(value, RequestTarget.pathEnd(value.bytes, value.start, value.end));
      case PATH_ALONE:
        return path(value, value.end);
      case QUERY:
        UriParts uri = line.work.uri;
        uri.splitTarget(value.bytes, value.start, value.end);
        value.start = uri.pathEnd() + 1;
        value.end = uri.queryEnd();
        return value.start <= value.end;
      case PARAMETER:
        return line.work.params.find(value, key);
      case COOKIE:
        return cookie(value);
      default:
        return true;
    }
  }

  private static boolean path(Value target, int end) {
    byte[] bytes = target.bytes;
    target.end = end;
    if (target.start == end || bytes[target.start] == '/') {
      return true;
    }
    int start = RequestTarget.pathStart(bytes, target.start, end);
    if (start == end) {
      return target.set(ROOT, 0, 1, true);
    }
    target.start = start;
    // The target of CONNECT is a host and a port.
    return Bytes.indexOf(bytes, start, end, '/') < end
        || Bytes.indexOf(bytes, start, end, ':') == end;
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
