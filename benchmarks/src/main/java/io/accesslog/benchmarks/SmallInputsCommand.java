package io.accesslog.benchmarks;

import io.accesslog.benchmarks.functions.SmallCallBenchmark;
import io.accesslog.benchmarks.functions.Workload;
import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.lines.Mode;
import io.accesslog.benchmarks.lines.SmallTableBenchmark;
import io.accesslog.benchmarks.lines.TableCase;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** What a table of many small files pays for each. */
@Command(name = "small", description = "Every preset, feature and function on 100 lines.")
public final class SmallInputsCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(0, 1, 1);
  @Mixin private final Results results = new Results();

  @Override
  public Integer call() throws IOException, RunnerException {
    Table table =
        new Table(
            "In microseconds, to start a reader or a call and give it "
                + SmallTableBenchmark.LINES
                + " lines, all in one JVM. "
                + Results.machine(),
            "case",
            "rows",
            "batches");
    for (TableCase each : TableCase.all()) {
      addRow(table, SmallTableBenchmark.class, "table", each.name());
    }
    for (String call : Workload.names()) {
      addRow(table, SmallCallBenchmark.class, "call", call);
    }
    results.publish("small", table);
    return 0;
  }

  private void addRow(Table table, Class<?> benchmark, String parameter, String name)
      throws RunnerException {
    Measurement rows = jmh.measure(benchmark, Map.of(parameter, name, "mode", Mode.ROWS.name()));
    Measurement batches =
        jmh.measure(benchmark, Map.of(parameter, name, "mode", Mode.BATCHES.name()));
    if (!rows.equals(Measurement.NONE) || !batches.equals(Measurement.NONE)) {
      table.add(name, rows.nanos() / 1000, batches.nanos() / 1000);
    }
  }
}
