package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** What a table gains by SET SERDE alone. */
@Command(name = "regex", description = "input.regex beside RegexSerDe with the same regex.")
public final class RegexCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(5, 4, 1);
  @Mixin private final Results results = new Results();

  @Override
  public Integer call() throws IOException, RunnerException, SerDeException {
    Table table =
        new Table(
            "Every column in the table's own type, in ns per line, with the same regex on both"
                + " sides, and the median JVM of each. The target is a speed-up of"
                + " 4, with nothing allocated. "
                + Results.machine(),
            "table",
            "matches in " + Lines.COUNT,
            "RegexSerDe",
            "its fastest JVM",
            "rows",
            "speed-up",
            "batches",
            "speed-up, batches",
            "bytes allocated");
    for (String name : RegexTable.NAMES) {
      Measurement theirs = measure(name, Contender.NAIVE_REGEX);
      Measurement rows = measure(name, Contender.ROWS);
      Measurement batches = measure(name, Contender.BATCHES);
      if (!rows.equals(Measurement.NONE) || !batches.equals(Measurement.NONE)) {
        table.add(
            name,
            RegexTable.named(name).check(),
            theirs.nanos(),
            theirs.fastest(),
            rows.nanos(),
            theirs.nanos() / rows.nanos(),
            batches.nanos(),
            theirs.nanos() / batches.nanos(),
            Math.max(rows.bytes(), batches.bytes()));
      }
    }
    results.publish("regex", table);
    return 0;
  }

  private Measurement measure(String table, Contender contender) throws RunnerException {
    return jmh.measure(RegexBenchmark.class, Map.of("table", table, "contender", contender.name()));
  }
}
