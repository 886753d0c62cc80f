package io.accesslog.benchmarks.generator;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** An endless, seeded run of requests in time order: overlapping visits on a daily curve. */
public final class Traffic {
  /** The site's own clock. */
  public static final ZoneOffset ZONE = ZoneOffset.ofHours(8);

  private static final long SEED = 1;
  private static final int BUSY_REQUESTS_PER_DAY = 1_000_000;
  private static final long HOUR_MICROS = 3_600_000_000L;
  private static final long START_MICROS =
      OffsetDateTime.of(2026, 3, 2, 0, 0, 0, 0, ZONE).toEpochSecond() * 1_000_000;

  /** How busy each hour of the site's day is, in percent of the peak. */
  private static final int[] LOAD = {
    25, 14, 8, 6, 6, 9, 18, 35, 60, 80, 88, 78, 58, 66, 84, 90, 82, 66, 58, 78, 100, 96, 72, 45
  };

  private final Dice dice;
  private final double peakGapMicros;
  private final PriorityQueue<Visit> visits =
      new PriorityQueue<>(Comparator.comparingLong(Visit::nextMicros));
  private long arrivalMicros = START_MICROS;

  private Traffic(long seed, int requestsPerDay) {
    dice = new Dice(seed);
    double peakHoursPerDay = Arrays.stream(LOAD).sum() / 100.0;
    peakGapMicros = peakHoursPerDay * HOUR_MICROS * Visit.MEAN_REQUESTS / requestsPerDay;
    scheduleArrival();
  }

  /** The first requests of a site that serves a million a day: what the benchmarks read. */
  public static Stream<Request> busy(long requests) {
    return of(SEED, BUSY_REQUESTS_PER_DAY).limit(requests);
  }

  static Stream<Request> of(long seed, int requestsPerDay) {
    Traffic traffic = new Traffic(seed, requestsPerDay);
    return Stream.iterate(traffic.next(1), previous -> traffic.next(previous.number() + 1));
  }

  private Request next(long number) {
    while (visits.isEmpty() || arrivalMicros <= visits.element().nextMicros()) {
      visits.add(new Visit(new Dice(dice.next()), arrivalMicros));
      scheduleArrival();
    }
    Visit visit = visits.remove();
    Request request = visit.next(number);
    if (!visit.isOver()) {
      visits.add(visit);
    }
    return request;
  }

  /** Draws arrivals at the peak rate, and keeps the hour's share of them. */
  private void scheduleArrival() {
    do {
      arrivalMicros += (long) dice.exponential(peakGapMicros);
    } while (dice.below(100) >= LOAD[(int) ((arrivalMicros - START_MICROS) / HOUR_MICROS % 24)]);
  }
}
