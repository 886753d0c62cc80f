package io.accesslog.benchmarks.queries;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Traffic;
import io.accesslog.benchmarks.queries.Contestant.Inputs;
import io.accesslog.benchmarks.report.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whole queries on embedded Hive. */
@Command(name = "queries", description = "Whole queries on embedded Hive, and DuckDB's read_csv.")
public final class QueriesCommand implements Callable<Integer> {
  private static final int TINY_LINES = 100;
  private static final int WARM_UP_LINES = 100_000;

  @Mixin private final Results results = new Results();
  @Mixin private final Repeats repeats = new Repeats(10);

  @Option(names = "--lines", description = "Lines in the log.")
  private long lines = 2_000_000;

  @Option(names = "--jvms", description = "JVMs for each reader; the median counts.")
  private int jvms = 3;

  @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
  private Set<Part> parts = EnumSet.allOf(Part.class);

  private enum Part {
    REGEX,
    ROWS,
    BATCHES,
    DUCKDB
  }

  @Override
  public Integer call() throws IOException {
    Scratch scratch = new Scratch();
    List<Route> routes =
        EnumSet.allOf(Route.class).stream()
            .filter(route -> parts.contains(Part.valueOf(route.name())))
            .toList();
    if (!routes.isEmpty()) {
      compare(routes, scratch, generate(scratch));
    }
    if (parts.contains(Part.DUCKDB)) {
      Path log = scratch.log(LogStyle.COMBINED, Traffic.busy(lines));
      results.publish("queries-duckdb", FileScans.compare(log, lines, repeats));
    }
    return 0;
  }

  private Inputs generate(Scratch scratch) throws IOException {
    System.err.println("Generating " + lines + " lines");
    Answers answers = new Answers();
    return new Inputs(
        scratch.log(LogStyle.NGINX_QUOTED, Traffic.busy(TINY_LINES)),
        scratch.log(LogStyle.NGINX_QUOTED, Traffic.busy(Math.min(lines, WARM_UP_LINES))),
        scratch.log(LogStyle.NGINX_QUOTED, Traffic.busy(lines).peek(answers::add)),
        answers);
  }

  private void compare(List<Route> routes, Scratch scratch, Inputs inputs) throws IOException {
    Comparison comparison = new Comparison(conditions());
    for (int round = 0; round < jvms; round++) {
      for (Route route : routes) {
        System.err.print(route.label + " ");
        try (Contestant hive = new Contestant(route, scratch, inputs, repeats)) {
          comparison.enter(route, hive);
        }
        System.err.println();
      }
    }
    results.publish("queries-same-settings", comparison.sameSettings());
    results.publish("queries-pipeline", comparison.pipelines());
  }

  private String conditions() {
    return lines
        + " nginx_quoted lines, the median of "
        + jvms
        + " JVMs, one task, a heap of "
        + HiveProcess.HEAP
        + ". Net is less the fixed cost: the same query on "
        + TINY_LINES
        + " lines. "
        + Results.machine();
  }
}
