package io.accesslog.benchmarks.functions;

import static java.util.stream.Collectors.joining;

import io.accesslog.benchmarks.generator.Request;
import io.accesslog.benchmarks.generator.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Seeded columns to call the functions on. */
final class Inputs {
  static final int ROWS = 64 * 1024;
  static final String CLF = "dd/MMM/yyyy:HH:mm:ss Z";

  private static final List<Request> REQUESTS = Traffic.busy(ROWS).toList();
  private static final DateTimeFormatter LOGGED =
      DateTimeFormatter.ofPattern(CLF, Locale.US).withZone(Traffic.ZONE);

  private Inputs() {}

  static List<@Nullable Object> column(Function<Request, @Nullable Object> field) {
    List<@Nullable Object> values = new ArrayList<>();
    REQUESTS.forEach(request -> values.add(field.apply(request)));
    return values;
  }

  static List<@Nullable Object> addresses() {
    return column(request -> request.client().address());
  }

  static List<@Nullable Object> uris() {
    return column(request -> request.resource().uri());
  }

  static List<@Nullable Object> timesInOrder() {
    return column(Request::loggedTime);
  }

  /** Spread over a year as well as shuffled, so that neighbours seldom share even their date. */
  static List<@Nullable Object> timesShuffled() {
    Random random = new Random(1);
    List<@Nullable Object> times =
        column(
            request -> {
              Instant time = request.time().plus(Duration.ofSeconds(random.nextInt(365 * 86_400)));
              return LOGGED.format(time);
            });
    Collections.shuffle(times, random);
    return times;
  }

  /** All in the test database, and too many for any of them to be remembered. */
  static List<@Nullable Object> distinctAddresses() {
    return column(
        request -> "100.64." + (request.number() >> 8 & 255) + "." + (request.number() & 255));
  }

  /** Networks that do not touch, spread over the range that most clients come from. */
  static String networks(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> (int) (i * 16_384L / count))
        .map(block -> "100." + (64 + (block >> 8)) + "." + (block & 255) + ".0/25")
        .collect(joining(","));
  }
}
