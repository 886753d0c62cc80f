package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A row for each feature. */
@Command(name = "features", description = "Types, derived columns, escapes and bad lines.")
public final class FeaturesCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(3, 5, 1);
  @Mixin private final Results results = new Results();

  @Override
  public Integer call() throws IOException, RunnerException {
    Table table =
        new Table(
            "Per nginx_quoted line; ratios are to eleven STRINGs. " + Results.machine(),
            "columns",
            "rows, ns",
            "rows, ratio",
            "rows, bytes allocated",
            "batches, ns",
            "batches, ratio",
            "batches, bytes allocated");
    Measurement baseRows = measure(Feature.STRINGS, Mode.ROWS);
    Measurement baseBatches = measure(Feature.STRINGS, Mode.BATCHES);
    for (Feature feature : Feature.values()) {
      Measurement rows = feature == Feature.STRINGS ? baseRows : measure(feature, Mode.ROWS);
      Measurement batches =
          feature == Feature.STRINGS ? baseBatches : measure(feature, Mode.BATCHES);
      if (!rows.equals(Measurement.NONE) || !batches.equals(Measurement.NONE)) {
        table.add(
            feature.label,
            rows.nanos(),
            rows.nanos() / baseRows.nanos(),
            rows.bytes(),
            batches.nanos(),
            batches.nanos() / baseBatches.nanos(),
            batches.bytes());
      }
    }
    results.publish("features", table);
    return 0;
  }

  private Measurement measure(Feature feature, Mode mode) throws RunnerException {
    return jmh.measure(
        FeatureBenchmark.class, Map.of("feature", feature.name(), "mode", mode.name()));
  }
}
