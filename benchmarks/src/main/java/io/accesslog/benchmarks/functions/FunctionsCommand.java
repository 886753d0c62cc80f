package io.accesslog.benchmarks.functions;

import io.accesslog.benchmarks.functions.ColdAgentsBenchmark.Input;
import io.accesslog.benchmarks.functions.ColdAgentsBenchmark.Parser;
import io.accesslog.benchmarks.functions.FunctionBenchmark.Caller;
import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A row for each workload. */
@Command(
    name = "functions",
    description = "The SQL functions by rows and batches, and their rivals.")
public final class FunctionsCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(1, 2, 2);
  @Mixin private final Results results = new Results();

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description = "A log in the combined format, whose user agents replace the generator's.")
  private String log = Agents.GENERATED;

  @Override
  public Integer call() throws IOException, RunnerException {
    if (!log.equals(Agents.GENERATED)) {
      log = Path.of(log).toRealPath().toString();
    }
    Agents agents = new Agents(log);
    // Fails here, with its own message, for a log in another format.
    agents.repeated(1);
    jmh.shareParameter("log", log);
    results.publish("functions", warm(agents));
    results.publish("functions-cold", cold());
    return 0;
  }

  private Table warm(Agents agents) throws RunnerException {
    Table table =
        new Table(
            "In ns per value. The rival is the tutorial's UDF, or Hive's own function: for ua_kind, an RLIKE of eleven words. "
                + conditions(),
            "call",
            "rows",
            "bytes allocated",
            "batches",
            "rival",
            "speed-up, rows",
            "speed-up, batches");
    for (String call : Workload.names()) {
      Measurement rows = measure(call, Caller.ROWS);
      if (!rows.equals(Measurement.NONE)) {
        double batches = measure(call, Caller.BATCHES).nanos();
        boolean hasRival = Workload.named(call, agents).rival().isPresent();
        double rival = hasRival ? measure(call, Caller.RIVAL).nanos() : Double.NaN;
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
    return table;
  }

  private Table cold() throws RunnerException {
    Table table =
        new Table(
            "In seconds, to name each row's browser in a new JVM: start-up counts, and both have their caches. "
                + conditions(),
            "input",
            "ua_part",
            "Yauaa",
            "speed-up");
    for (Input input : Input.values()) {
      double ours = coldSeconds(input, Parser.UA_PART);
      double yauaa = coldSeconds(input, Parser.YAUAA);
      if (!Double.isNaN(ours)) {
        table.add(input.label, ours, yauaa, yauaa / ours);
      }
    }
    return table;
  }

  private Measurement measure(String call, Caller caller) throws RunnerException {
    return jmh.measure(FunctionBenchmark.class, Map.of("call", call, "caller", caller.name()));
  }

  private double coldSeconds(Input input, Parser parser) throws RunnerException {
    Map<String, String> parameters =
        Map.of("call", "ua_part cold", "input", input.name(), "parser", parser.name());
    return jmh.measureFirstRun(ColdAgentsBenchmark.class, parameters).nanos() / 1e9;
  }

  private String conditions() {
    return "User agents: " + Path.of(log).getFileName() + ". " + Results.machine();
  }
}
