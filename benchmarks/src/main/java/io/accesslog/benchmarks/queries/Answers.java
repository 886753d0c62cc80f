package io.accesslog.benchmarks.queries;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.accesslog.benchmarks.generator.Request;
import io.accesslog.benchmarks.generator.Traffic;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each query must return, worked out from the generator's requests with no parser. The old way
 * has answers of its own: its regex keeps quotes and dashes, and loses lines with a space in the
 * body or in X-Forwarded-For, and its UDF knows no IPv6.
 */
final class Answers {
  private static final DateTimeFormatter COMPACT =
      DateTimeFormatter.ofPattern("yyyyMMddHHmmss", Locale.US).withZone(Traffic.ZONE);

  enum Kind {
    STATUSES,
    FIELDS,
    TUTORIAL_COLUMNS,
    HOURS
  }

  private final Map<Kind, Digest> ours = digests();
  private final Map<Kind, Digest> old = digests();

  void add(Request request) {
    String address = request.client().address();
    String line = request.line();
    String status = Integer.toString(request.status());
    String logged = request.loggedTime();
    String compact = COMPACT.format(request.time());
    String hour = compact.substring(8, 10);
    boolean isV6 = address.contains(":");
    String prefix =
        isV6 ? "2001:db8" : address.substring(0, address.indexOf('.', address.indexOf('.') + 1));
    String referer = request.referer();

    add(ours, Kind.STATUSES, status);
    add(ours, Kind.FIELDS, address, logged, line, referer);
    add(ours, Kind.TUTORIAL_COLUMNS, prefix, compact, line, referer);
    add(ours, Kind.HOURS, hour);
    if (hasSpace(request.resource().body()) || hasSpace(request.client().forwardedFor())) {
      addLostLine();
      return;
    }
    String oldReferer = requireNonNullElse(referer, "-");
    add(old, Kind.STATUSES, quoted(status));
    add(old, Kind.FIELDS, quoted(address), quoted(logged), quoted(line), quoted(oldReferer));
    add(old, Kind.TUTORIAL_COLUMNS, isV6 ? null : prefix, compact, line, oldReferer);
    add(old, Kind.HOURS, hour);
  }

  long expected(Route route, Kind kind) {
    return requireNonNull((route == Route.REGEX ? old : ours).get(kind)).value();
  }

  private void addLostLine() {
    add(old, Kind.STATUSES, (String) null);
    add(old, Kind.FIELDS, null, null, null, null);
    add(old, Kind.TUTORIAL_COLUMNS, null, null, null, null);
    add(old, Kind.HOURS, (String) null);
  }

  private static void add(Map<Kind, Digest> digests, Kind kind, @Nullable String... row) {
    requireNonNull(digests.get(kind)).add(asList(row), 1);
  }

  private static boolean hasSpace(@Nullable String value) {
    return value != null && value.contains(" ");
  }

  private static String quoted(String value) {
    return '"' + value + '"';
  }

  private static Map<Kind, Digest> digests() {
    Map<Kind, Digest> digests = new EnumMap<>(Kind.class);
    Stream.of(Kind.values()).forEach(kind -> digests.put(kind, new Digest()));
    return digests;
  }
}
