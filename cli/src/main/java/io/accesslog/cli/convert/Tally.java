package io.accesslog.cli.convert;

import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Counts the lines that one thread saw, or the sum of several. */
final class Tally {
  static final int HOURS = 24;

  private static final long HOUR_MILLIS = 3_600_000;

  /** Good lines that have a time, for each hour of the day in UTC. */
  final long[] byHour = new long[HOURS];

  long good;
  long bad;
  long tails;

  void countHours(TimestampColumnVector times, int rows) {
    for (int row = 0; row < rows; row++) {
      if (!times.isNull[row]) {
        byHour[Math.floorMod(Math.floorDiv(times.time[row], HOUR_MILLIS), HOURS)]++;
      }
    }
  }

  void add(Tally other) {
    good += other.good;
    bad += other.bad;
    tails += other.tails;
    for (int hour = 0; hour < HOURS; hour++) {
      byHour[hour] += other.byHour[hour];
    }
  }
}
