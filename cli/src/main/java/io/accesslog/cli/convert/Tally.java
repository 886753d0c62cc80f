package io.accesslog.cli.convert;

import io.accesslog.cli.hive.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lines that a scan saw.
 *
 * @param byHour the good ones that have a time, for each hour of the day in UTC
 */
record Tally(long good, long bad, List<Long> byHour) {
  private static final int HOURS = 24;

  /** From rows of: whether good, the hour's start in seconds or NULL, a count. */
  static Tally of(Result table) {
    long good = 0;
    long bad = 0;
    List<Long> byHour = new ArrayList<>(Collections.nCopies(HOURS, 0L));
    for (List<@Nullable String> row : table.rows()) {
      long lines = Long.parseLong(Objects.requireNonNull(row.get(2)));
      if (!Boolean.parseBoolean(row.get(0))) {
        bad += lines;
        continue;
      }
      good += lines;
      String hour = row.get(1);
      if (hour != null) {
        int index = Math.floorMod(Integer.parseInt(hour) / 3600, HOURS);
        byHour.set(index, byHour.get(index) + lines);
      }
    }
    return new Tally(good, bad, byHour);
  }
}
