package io.accesslog.benchmarks.queries;

import io.accesslog.benchmarks.functions.Workload;
import io.accesslog.benchmarks.lines.TableCase;
import io.accesslog.benchmarks.queries.HiveWorker.Reply;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Every preset, feature and function on one long-lived Hive for each of our routes. */
@Command(name = "sql", description = "Every preset, feature and function in SQL, small and large.")
public final class SqlCasesCommand implements Callable<Integer> {
  private static final int SMALL_LINES = 100;

  /** The large input is links to one file of this many lines. */
  private static final int FILE_LINES = 64 * 1024;

  /** A function needs this much more input than a table, to stand clear of the fixed cost. */
  private static final int CALLS_PER_LINE = 4;

  private static final int SMALL_FILES = 1000;
  private static final String MANY_FILES = "alb in " + SMALL_FILES + " small gzip files";

  @Mixin private final Results results = new Results();
  @Mixin private final Repeats repeats = new Repeats(1.5);

  @Option(names = "--files", description = "Files of 65,536 lines in the large input.")
  private int files = 16;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Run the cases whose names have a match.")
  private Pattern only = Pattern.compile("");

  private record Input(Path folder, long lines) {}

  private record Timing(double smallMillis, double nanosPerLine, Reply answer) {}

  @Override
  public Integer call() throws IOException {
    Table table =
        new Table(
            "A count of each column or call, in one task. Small is the whole query on "
                + SMALL_LINES
                + " lines; large is the rest of the time on "
                + (long) files * FILE_LINES
                + " (for a function, "
                + CALLS_PER_LINE
                + " times as many), per line. "
                + Results.machine(),
            "case",
            "rows, small, ms",
            "batches, small, ms",
            "rows, large, ns",
            "batches, large, ns");
    Scratch scratch = new Scratch();
    try (HiveProcess rowHive = Route.ROWS.start(scratch);
        HiveProcess batchHive = Route.BATCHES.start(scratch)) {
      for (Map.Entry<String, Supplier<SqlCase>> named : cases().entrySet()) {
        String name = named.getKey();
        System.err.println(name);
        SqlCase each = named.getValue().get();
        Input small = input(scratch, each, SMALL_LINES, 1);
        Input large =
            name.equals(MANY_FILES)
                ? input(scratch, each, SMALL_LINES, SMALL_FILES)
                : input(
                    scratch,
                    each,
                    FILE_LINES,
                    each.functions().isEmpty() ? files : CALLS_PER_LINE * files);
        Timing rows = time(rowHive, Route.ROWS, each, small, large);
        Timing batches = time(batchHive, Route.BATCHES, each, small, large);
        if (!rows.answer().rows().equals(batches.answer().rows())) {
          throw new IllegalStateException("Rows and batches disagree on " + name);
        }
        table.add(
            name,
            rows.smallMillis(),
            batches.smallMillis(),
            rows.nanosPerLine(),
            batches.nanosPerLine());
      }
    }
    results.publish("sql", table);
    return 0;
  }

  private Map<String, Supplier<SqlCase>> cases() {
    Map<String, Supplier<SqlCase>> cases = new LinkedHashMap<>();
    TableCase.all().forEach(table -> cases.put(table.name(), () -> SqlCase.of(table, "")));
    cases.put(MANY_FILES, () -> SqlCase.of(TableCase.named("alb"), ".gz"));
    Workload.names().forEach(call -> cases.put(call, () -> SqlCase.of(Workload.named(call))));
    cases.keySet().removeIf(only.asPredicate().negate());
    return cases;
  }

  private static Input input(Scratch scratch, SqlCase each, int lines, int files)
      throws IOException {
    return new Input(
        scratch.repeated(each.data().write(scratch, lines), files), (long) lines * files);
  }

  private Timing time(HiveProcess hive, Route route, SqlCase each, Input small, Input large)
      throws IOException {
    // Under ADD JAR, Hive would still call a function by batches.
    boolean byRows = route == Route.ROWS && !each.functions().isEmpty();
    hive.execute("SET hive.vectorized.execution.enabled=" + !byRows);
    for (Map.Entry<String, String> function : each.functions().entrySet()) {
      hive.register(function.getKey(), function.getValue());
    }
    String query = "SELECT count(*), " + each.counts() + " FROM timed";

    hive.createTable("timed", each.table().apply(route), large.folder());
    Reply answer = hive.execute(query);
    if (!Long.toString(large.lines()).equals(answer.rows().get(0).get(0))) {
      throw new IllegalStateException(route.label + " lost lines: " + answer.rows());
    }
    double total = repeats.median(() -> hive.execute(query).seconds());
    String plan = hive.execute("EXPLAIN VECTORIZATION " + query).rows().toString();
    if (plan.contains("vectorized: false")) {
      throw new IllegalStateException(route.label + " should be vectorized: " + plan);
    }

    hive.createTable("timed", each.table().apply(route), small.folder());
    double fixed = repeats.median(() -> hive.execute(query).seconds());

    return new Timing(1e3 * fixed, 1e9 * (total - fixed) / large.lines(), answer);
  }
}
