package io.accesslog.benchmarks.jmh;

import static java.util.Objects.requireNonNull;

import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A row for each call that FunctionBenchmark declares. */
@Command(
    name = "functions",
    description = "The SQL functions by rows and batches, and their rivals.")
public final class FunctionsCommand implements Callable<Integer> {
  private static final String BENCHMARK = "io.accesslog.benchmarks.functions.FunctionBenchmark.";

  @Mixin private final Jmh jmh = new Jmh(1, 3, 3);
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
            "rival's time",
            "speed-up, rows",
            "speed-up, batches");
    for (String call : calls("rows")) {
      Measurement rows = measure("rows", call);
      double batches = measure("batches", call).nanos();
      String rival =
          calls("tutorial").contains(call)
              ? "tutorial"
              : calls("builtin").contains(call) ? "builtin" : "";
      double theirs = rival.isEmpty() ? Double.NaN : measure(rival, call).nanos();
      if (!rows.equals(Measurement.NONE)) {
        table.add(
            call,
            rows.nanos(),
            rows.bytes(),
            batches,
            rival,
            theirs,
            theirs / rows.nanos(),
            theirs / batches);
      }
    }
    results.publish("functions", table);
    return 0;
  }

  private Measurement measure(String method, String call) throws RunnerException {
    return calls(method).contains(call)
        ? jmh.measure(BENCHMARK + method, Map.of("call", call))
        : Measurement.NONE;
  }

  private static List<String> calls(String method) {
    var silent = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT);
    var benchmark =
        BenchmarkList.defaultList().find(silent, List.of(BENCHMARK + method), List.of()).first();
    return List.of(requireNonNull(benchmark.getParams().get().get("call")));
  }
}
