package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.generator.JsonStyle;
import io.accesslog.benchmarks.generator.Traffic;
import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.lines.JsonBenchmark.Reader;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.util.ListStatistics;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A row for each JSON log, by the line and by the file. */
@Command(name = "json", description = "JSON logs beside Hive's JsonSerDe and DuckDB's read_json.")
public final class JsonCommand implements Callable<Integer> {
  private static final int CHECKED_LINES = 2_000;
  private static final int RUNS = 3;

  @Mixin private final Jmh jmh = new Jmh(1, 5, 3);
  @Mixin private final Results results = new Results();

  @Option(names = "--lines", description = "Of the file that DuckDB reads; 0 leaves it out.")
  private int lines = 500_000;

  @Override
  public Integer call() throws IOException, SerDeException, RunnerException {
    Table byLine =
        new Table(
            "Ten typed columns of a JSON log, in ns per line. " + Results.machine(),
            "log",
            "JsonSerDe",
            "rows",
            "bytes allocated",
            "speed-up",
            "batches",
            "speed-up, batches");
    Table byFile =
        new Table(
            lines + " lines from the page cache to ten columns, one thread. " + Results.machine(),
            "log",
            "MB",
            "DuckDB read_json, s",
            "AccessLogInputFormat, s",
            "speed-up");
    for (JsonStyle style : JsonStyle.values()) {
      String name = style.name().toLowerCase(Locale.ROOT);
      Path log = Files.createTempFile("accesslog-" + name, ".log");
      try {
        check(style, log);
        double rival = measure(style, Reader.JSON_SERDE).nanos();
        Measurement rows = measure(style, Reader.ROWS);
        double batches = measure(style, Reader.BATCHES).nanos();
        byLine.add(
            name,
            rival,
            rows.nanos(),
            rows.bytes(),
            rival / rows.nanos(),
            batches,
            rival / batches);
        if (lines > 0) {
          compareOnFile(name, style, log, byFile);
        }
      } finally {
        Files.delete(log);
      }
    }
    results.publish("json", byLine);
    if (lines > 0) {
      results.publish("json-files", byFile);
    }
    return 0;
  }

  private static void check(JsonStyle style, Path log) throws IOException, SerDeException {
    List<Text> some = JsonBenchmark.lines(style, CHECKED_LINES);
    double[] batches = JsonSums.ofBatches(style, Files.write(log, Lines.join(some)));
    for (Reader reader : List.of(Reader.JSON_SERDE, Reader.ROWS)) {
      JsonSums.requireEqual(reader.name(), JsonSums.ofRows(reader, style, some), batches);
    }
  }

  private Measurement measure(JsonStyle style, Reader reader) throws RunnerException {
    return jmh.measure(JsonBenchmark.class, Map.of("style", style.name(), "reader", reader.name()));
  }

  /** The first run of each warms it up. */
  private void compareOnFile(String name, JsonStyle style, Path log, Table table)
      throws IOException {
    style.write(Traffic.busy(lines), log);
    ListStatistics theirs = new ListStatistics();
    ListStatistics ours = new ListStatistics();
    for (int run = 0; run <= RUNS; run++) {
      long start = System.nanoTime();
      double[] duckDb = JsonSums.ofDuckDb(style, log);
      long middle = System.nanoTime();
      JsonSums.requireEqual("DuckDB", duckDb, JsonSums.ofBatches(style, log));
      if (run > 0) {
        theirs.addValue((middle - start) / 1e9);
        ours.addValue((System.nanoTime() - middle) / 1e9);
      }
    }
    double duckDb = theirs.getPercentile(50);
    double batches = ours.getPercentile(50);
    table.add(name, Files.size(log) / 1e6, duckDb, batches, duckDb / batches);
  }
}
