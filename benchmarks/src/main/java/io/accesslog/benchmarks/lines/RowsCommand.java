package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.lines.Contender.Log;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The headline comparison. */
@Command(name = "rows", description = "Every field of a line: rows and batches beside the rivals.")
public final class RowsCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(2, 6, 8);
  @Mixin private final Results results = new Results();

  @Option(names = "--format", description = "A preset; with LOG, any log.format.")
  private String format = "nginx_quoted";

  @Option(names = "--regex", description = "RegexSerDe's tuned regex, with a group for each field.")
  private String regex = "";

  @Parameters(
      arity = "0..1",
      paramLabel = "LOG",
      description = "A plain log file, whose first lines are read in place of generated ones.")
  private String file = "";

  @Override
  public Integer call() throws IOException, RunnerException, SerDeException {
    Log log = new Log(format, regex, Lines.of(format, file));
    Map<Contender, Long> lost = new EnumMap<>(Contender.class);
    for (Contender contender : Contender.values()) {
      if (contender.reads(log)) {
        lost.put(contender, nullRows(contender, log));
      }
    }
    if (lost.getOrDefault(Contender.ROWS, 0L) == Lines.COUNT) {
      throw new IllegalArgumentException(
          "No line of " + file + " fits " + format + ": name its --format.");
    }
    Map<Contender, Measurement> measured = new EnumMap<>(Contender.class);
    for (Contender contender : lost.keySet()) {
      Map<String, String> parameters =
          Map.of("contender", contender.name(), "format", format, "file", file, "regex", regex);
      measured.put(contender, jmh.measure(ContenderBenchmark.class, parameters));
    }
    measured.values().removeIf(Measurement.NONE::equals);
    results.publish(
        file.isEmpty() && format.equals("nginx_quoted") ? "rows" : "rows-" + source(),
        table(log, measured, lost));
    return 0;
  }

  private Table table(Log log, Map<Contender, Measurement> measured, Map<Contender, Long> lost) {
    long length =
        Math.round(
            log.lines().stream().mapToInt(line -> line.getLength() + 1).average().orElseThrow());
    Table table =
        new Table(
            "All "
                + Tables.fields(format).size()
                + " fields as STRING, from "
                + source()
                + " lines of "
                + length
                + " bytes. "
                + Results.machine(),
            "contender",
            "ns per line",
            "spread %",
            "bytes allocated",
            "NULL rows in " + Lines.COUNT,
            "time over rows",
            "time over batches");
    double rows = measured.getOrDefault(Contender.ROWS, Measurement.NONE).nanos();
    double batches = measured.getOrDefault(Contender.BATCHES, Measurement.NONE).nanos();
    measured.forEach(
        (contender, line) ->
            table.add(
                contender.label,
                line.nanos(),
                line.spread(),
                line.bytes(),
                lost.getOrDefault(contender, 0L),
                line.nanos() / rows,
                line.nanos() / batches));
    return table;
  }

  private String source() {
    return file.isEmpty() ? format : Path.of(file).getFileName().toString();
  }

  /** A contender that gives up on lines is not doing the same work, so the table shows it. */
  private static long nullRows(Contender contender, Log log) throws IOException, SerDeException {
    return Values.of(contender, log).stream()
        .filter(row -> row.stream().allMatch(Values.NULL::equals))
        .count();
  }
}
