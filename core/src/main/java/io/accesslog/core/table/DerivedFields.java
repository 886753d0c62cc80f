package io.accesslog.core.table;

import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.format.Field;
import io.accesslog.core.format.Trait;
import io.accesslog.core.scan.Span;
import io.accesslog.core.time.TimeSyntax;
import io.accesslog.core.uri.RequestTarget;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields that are worked out from logged ones. */
final class DerivedFields {
  static final List<String> REQUEST_PARTS =
      Arrays.asList(
          "request_method", "request_uri", "server_protocol", "request_path", "query_string");

  static final Source TAIL =
      source(
          Field.of("extra_fields", "What follows the format's last field, as logged"),
          (line, out) ->
              line.tailEnd > 0
                  && out.set(line.bytes, line.scanner().tailStart(), line.tailEnd, false));

  static final Source SYSLOG_HOST =
      source(Field.of("syslog_host", "Host in the syslog header"), DerivedFields::syslogHost);

  private static final byte[] ROOT = {'/'};

  /** Reads a value, or narrows the one in {@code out}. Returns false for NULL. */
  private interface Reader {
    boolean read(Line line, Value out);
  }

  private final Function<String, @Nullable Source> logged;
  private final int eventParts;

  DerivedFields(Function<String, @Nullable Source> logged, int eventParts) {
    this.logged = logged;
    this.eventParts = eventParts;
  }

  /** The logged field with this name, or else the derived one, or null if there is neither. */
  @Nullable Source find(String name) {
    Source source = logged.apply(name);
    if (source != null) {
      return source;
    }
    if (REQUEST_PARTS.contains(name)) {
      return requestPart(name);
    }
    if (name.startsWith("arg_") && name.length() > 4) {
      byte[] key = name.substring(4).getBytes(StandardCharsets.UTF_8);
      Field field = Field.of(name, "Query parameter " + name.substring(4) + ", URL-decoded");
      return narrow(query(), field, (line, out) -> line.params.find(out, key));
    }
    if (name.startsWith("cookie_") && name.length() > 7) {
      byte[] key = name.substring(7).getBytes(StandardCharsets.UTF_8);
      Field field = Field.of(name, "Cookie " + name.substring(7));
      return narrow(logged.apply("http_cookie"), field, (line, out) -> cookie(out, key));
    }
    switch (name) {
      case "event_time":
        return (eventParts & TimeSyntax.HOUR) != 0 ? EventSource.TIME : null;
      case "event_date":
        return eventParts != 0 ? EventSource.DATE : null;
      case "query_params":
        return narrow(
            query(),
            Field.of(name, "Query parameters, URL-decoded", Trait.MAP),
            (line, out) -> true);
      case "extra_fields":
        return TAIL;
      default:
        return null;
    }
  }

  /** A format that logs anything of the request has all five parts, though some may be NULL. */
  private @Nullable Source requestPart(String name) {
    Source request = logged.apply("request");
    Source target = target();
    boolean hasTarget = target != null;
    Source part;
    switch (name) {
      case "request_method":
        part =
            request == null
                ? null
                : source(name, (line, out) -> line.request.method(line, request, out));
        break;
      case "server_protocol":
        part =
            request == null
                ? null
                : source(name, (line, out) -> line.request.version(line, request, out));
        break;
      case "request_uri":
        part = hasTarget ? target : joinedTarget();
        break;
      case "request_path":
        Field path = Field.of(name, "Path as sent, without host or query");
        part =
            narrow(
                hasTarget ? target : logged.apply("uri"),
                path,
                (line, out) -> path(out, hasTarget));
        break;
      default:
        part = query();
    }
    if (part == null && (hasTarget || logged.apply("uri") != null)) {
      return source(name, (line, out) -> false);
    }
    return part;
  }

  private @Nullable Source target() {
    Source request = logged.apply("request");
    Source target = logged.apply("request_uri");
    if (target != null || request == null) {
      return target;
    }
    return source("request_uri", (line, out) -> line.request.target(line, request, out));
  }

  private @Nullable Source query() {
    Source query = logged.apply("query_string");
    if (query != null) {
      return query;
    }
    Field field = Field.standard("query_string");
    Source args = narrow(logged.apply("args"), field, (line, out) -> true);
    return args != null ? args : narrow(target(), field, (line, out) -> afterQuestionMark(out));
  }

  /** For formats that log the path and the query apart. */
  private @Nullable Source joinedTarget() {
    Source query = query();
    return narrow(
        logged.apply("uri"),
        Field.standard("request_uri"),
        (line, out) -> {
          byte[] path = out.bytes;
          int start = out.start;
          int end = out.end;
          if (query == null || !query.read(line, out)) {
            return out.set(path, start, end, false);
          }
          int mark = line.scratch.length();
          line.scratch.append(path, start, end);
          line.scratch.append('?');
          line.scratch.append(out.bytes, out.start, out.end);
          return out.setAppended(line.scratch, mark, false);
        });
  }

  private static boolean path(Value target, boolean mayHaveQuery) {
    byte[] bytes = target.bytes;
    int end = mayHaveQuery ? RequestTarget.pathEnd(bytes, target.start, target.end) : target.end;
    int start = RequestTarget.pathStart(bytes, target.start, end);
    if (start == end && start > target.start) {
      return target.set(ROOT, 0, 1, true);
    }
    // The target of CONNECT is a host and a port.
    boolean authority =
        start < end
            && bytes[start] != '/'
            && Bytes.indexOf(bytes, start, end, '/') == end
            && Bytes.indexOf(bytes, start, end, ':') < end;
    return !authority && target.setPart(target, start, end);
  }

  private static boolean afterQuestionMark(Value target) {
    int mark = RequestTarget.pathEnd(target.bytes, target.start, target.end);
    return mark < target.end && target.setPart(target, mark + 1, target.end);
  }

  private static boolean cookie(Value header, byte[] lowerCaseName) {
    byte[] bytes = header.bytes;
    for (int start = header.start, end; start < header.end; start = end + 1) {
      end = Bytes.indexOf(bytes, start, header.end, ';');
      // IIS logs a space as a plus.
      while (start < end && (bytes[start] == ' ' || bytes[start] == '+')) {
        start++;
      }
      int equals = Bytes.indexOf(bytes, start, end, '=');
      if (equals < end && Bytes.equalsIgnoreCase(bytes, start, equals, lowerCaseName)) {
        return header.setPart(header, equals + 1, end);
      }
    }
    return false;
  }

  private static boolean syslogHost(Line line, Value out) {
    long host = line.syslog == null ? Span.ABSENT : line.syslog.host();
    return host != Span.ABSENT
        && !Span.isDash(line.bytes, Span.start(host), Span.end(host))
        && out.set(line.bytes, Span.start(host), Span.end(host), false);
  }

  private static @Nullable Source narrow(@Nullable Source from, Field field, Reader narrower) {
    if (from == null) {
      return null;
    }
    return source(field, (line, out) -> from.read(line, out) && narrower.read(line, out));
  }

  private static Source source(String name, Reader reader) {
    return source(Field.standard(name), reader);
  }

  private static Source source(Field field, Reader reader) {
    return new Source(field) {
      @Override
      boolean read(Line line, Value out) {
        return reader.read(line, out);
      }
    };
  }
}
