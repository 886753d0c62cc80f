package io.accesslog.benchmarks.functions;

import io.accesslog.benchmarks.functions.FunctionBenchmark.Caller;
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

/** A row for each workload. */
@Command(
    name = "functions",
    description = "The SQL functions by rows and batches, and their rivals.")
public final class FunctionsCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(1, 2, 2);
  @Mixin private final Results results = new Results();

  @Override
  public Integer call() throws IOException, RunnerException {
    Table table =
        new Table(
            "In ns per value. The rival is the tutorial's UDF, or Hive's own function. "
                + Results.machine(),
            "call",
            "rows",
            "bytes allocated",
            "batches",
            "rival",
            "speed-up, rows",
            "speed-up, batches");
    for (String call : Workload.names()) {
      Measurement rows = measure(call, Caller.ROWS);
      double batches = measure(call, Caller.BATCHES).nanos();
      boolean hasRival = Workload.named(call).rival().isPresent();
      double rival = hasRival ? measure(call, Caller.RIVAL).nanos() : Double.NaN;
      if (!rows.equals(Measurement.NONE)) {
        table.add(
            call,
            rows.nanos(),
            rows.bytes(),
            batches,
            rival,
            rival / rows.nanos(),
            rival / batches);
      }
    }
    results.publish("functions", table);
    return 0;
  }

  private Measurement measure(String call, Caller caller) throws RunnerException {
    return jmh.measure(FunctionBenchmark.class, Map.of("call", call, "caller", caller.name()));
  }
}
