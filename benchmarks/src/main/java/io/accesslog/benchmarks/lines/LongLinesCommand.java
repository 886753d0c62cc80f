package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.lines.LongLineBenchmark.Filler;
import io.accesslog.benchmarks.lines.LongLineBenchmark.Place;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Shows whether time grows with a line's length and no faster. */
@Command(name = "long-lines", description = "Lines of 1 and 10 MB, in a heap of 256 MB.")
public final class LongLinesCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(1, 1, 1, "256m");
  @Mixin private final Results results = new Results();

  @Override
  public Integer call() throws IOException, RunnerException {
    Table table =
        new Table(
            "One nginx_quoted line: all fields, parse_error and bad_line, in a 256 MB heap. "
                + Results.machine(),
            "filler",
            "fills the",
            "mode",
            "1 MB, ms",
            "10 MB, ms",
            "ratio");
    for (Filler filler : Filler.values()) {
      for (Place place : Place.values()) {
        for (Mode mode : Mode.values()) {
          // The reader drops a blank line, so there would be no row to wait for.
          if (filler != Filler.SPACES || place != Place.LINE || mode != Mode.BATCHES) {
            addRow(table, filler, place, mode);
          }
        }
      }
    }
    results.publish("long-lines", table);
    return 0;
  }

  private void addRow(Table table, Filler filler, Place place, Mode mode) throws RunnerException {
    double small = millis(filler, place, mode, "1");
    double large = millis(filler, place, mode, "10");
    if (!Double.isNaN(large)) {
      table.add(lowerCase(filler), lowerCase(place), lowerCase(mode), small, large, large / small);
    }
  }

  private double millis(Filler filler, Place place, Mode mode, String megabytes)
      throws RunnerException {
    Map<String, String> parameters =
        Map.of(
            "filler", filler.name(), "place", place.name(), "mode", mode.name(), "size", megabytes);
    return jmh.measure(LongLineBenchmark.class, parameters).nanos() / 1e6;
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
