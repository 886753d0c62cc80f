package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.lines.Contender.Log;
import io.accesslog.benchmarks.report.Median;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The headline comparison. */
@Command(name = "rows", description = "Every field of a line: rows and batches beside the rivals.")
public final class RowsCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(1, 4, 3);
  @Mixin private final Results results = new Results();

  @Option(names = "--format", description = "A preset; with LOG, any log.format.")
  private String format = "nginx_quoted";

  @Option(names = "--regex", description = "RegexSerDe's tuned regex, with a group for each field.")
  private String regex = "";

  @Option(
      names = "--jvms",
      description = "JVMs for RegexSerDe, whose speed differs much between them. Ours get half.")
  private int jvms = 5;

  @Parameters(
      paramLabel = "LOG",
      description = "Plain log files, whose first lines are read in place of generated ones.")
  private List<String> files = new ArrayList<>();

  @Override
  public Integer call() throws IOException, RunnerException, SerDeException {
    Map<String, Log> logs = new LinkedHashMap<>();
    for (String file : files.isEmpty() ? List.of("") : files) {
      Log log = new Log(format, regex, Lines.of(format, file));
      if (nullRows(Contender.ROWS, log) == Lines.COUNT) {
        throw new IllegalArgumentException(
            "No line of " + file + " fits " + format + ": name its --format.");
      }
      logs.put(file, log);
    }
    for (Map.Entry<String, Log> log : logs.entrySet()) {
      compare(log.getKey(), log.getValue());
    }
    return 0;
  }

  private void compare(String file, Log log) throws IOException, RunnerException, SerDeException {
    Map<Contender, List<Measurement>> measured = new EnumMap<>(Contender.class);
    // In rounds, so that a slow minute of the machine does not fall on one contender.
    for (int round = 0; round < jvms; round++) {
      for (Contender contender : Contender.values()) {
        if (contender.reads(log) && takesPart(contender, round)) {
          Map<String, String> parameters =
              Map.of("contender", contender.name(), "format", format, "file", file, "regex", regex);
          Measurement one = jmh.measure(ContenderBenchmark.class, parameters);
          if (!one.equals(Measurement.NONE)) {
            measured.computeIfAbsent(contender, key -> new ArrayList<>()).add(one);
          }
        }
      }
    }
    String source = file.isEmpty() ? format : Path.of(file).getFileName().toString();
    results.publish(
        source.equals("nginx_quoted") ? "rows" : "rows-" + source, table(log, source, measured));
  }

  private static boolean takesPart(Contender contender, int round) {
    return switch (contender) {
      case NAIVE_REGEX, TUNED_REGEX -> true;
      case ROWS, BATCHES -> round % 2 == 0;
      case TSV, COPY -> round == 0;
    };
  }

  private Table table(Log log, String source, Map<Contender, List<Measurement>> measured)
      throws IOException, SerDeException {
    long length =
        Math.round(
            log.lines().stream().mapToInt(line -> line.getLength() + 1).average().orElseThrow());
    Table table =
        new Table(
            "All "
                + Tables.fields(format).size()
                + " fields as STRING, from "
                + source
                + " lines of "
                + length
                + " bytes: the median JVM. "
                + Results.machine(),
            "contender",
            "ns per line",
            "JVMs",
            "fastest JVM",
            "slowest JVM",
            "bytes allocated",
            "NULL rows in " + Lines.COUNT,
            "speed-up of AccessLogSerDe",
            "speed-up of AccessLogInputFormat");
    measured.values().forEach(each -> each.sort(Comparator.comparingDouble(Measurement::nanos)));
    double rows = median(measured.get(Contender.ROWS)).nanos();
    double batches = median(measured.get(Contender.BATCHES)).nanos();
    for (Map.Entry<Contender, List<Measurement>> entry : measured.entrySet()) {
      List<Measurement> sorted = entry.getValue();
      Measurement line = median(sorted);
      table.add(
          entry.getKey().label,
          line.nanos(),
          sorted.size(),
          sorted.get(0).nanos(),
          sorted.get(sorted.size() - 1).nanos(),
          line.bytes(),
          nullRows(entry.getKey(), log),
          line.nanos() / rows,
          line.nanos() / batches);
    }
    return table;
  }

  private static Measurement median(@Nullable List<Measurement> jvms) {
    return jvms == null ? Measurement.NONE : Median.of(jvms, Measurement::nanos);
  }

  /** A contender that gives up on lines is not doing the same work, so the table shows it. */
  private static long nullRows(Contender contender, Log log) throws IOException, SerDeException {
    return Values.of(contender, log).stream().filter(Values::isNullRow).count();
  }
}
