package io.accesslog.benchmarks.queries;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Traffic;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What ORC's settings cost in writing, in size and in reading. */
@Command(name = "orc", description = "ORC dictionaries and codecs: write time, size, query time.")
public final class OrcCommand implements Callable<Integer> {
  /** The later query reads the ORC file this many times, to stand clear of the fixed cost. */
  private static final int COPIES = 8;

  private static final int WARM_UP_LINES = 30_000;

  @Mixin private final Results results = new Results();
  @Mixin private final Repeats repeats = new Repeats(2);

  @Option(names = "--lines", description = "Lines in the log.")
  private long lines = 500_000;

  @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
  private Set<Columns> shapes = EnumSet.allOf(Columns.class);

  private enum Columns {
    ALL(
        "every typed column",
        "SELECT status, count(*), sum(body_bytes_sent) FROM later WHERE request_path LIKE '/mod/%'"
            + " AND http_user_agent LIKE '%Mobile%' GROUP BY status ORDER BY status"),
    TUTORIAL(
        "the tutorial's four",
        "SELECT remote_addr, count(*) FROM later WHERE request LIKE 'GET /mod/%'"
            + " GROUP BY remote_addr ORDER BY remote_addr");

    private final String label;
    private final String laterQuery;

    Columns(String label, String laterQuery) {
      this.label = label;
      this.laterQuery = laterQuery;
    }

    String select(String table) {
      return this == ALL ? "SELECT * FROM " + table : Route.BATCHES.tutorialSelect(table);
    }
  }

  @Override
  public Integer call() throws IOException {
    Scratch scratch = new Scratch();
    Table table =
        new Table(
            lines
                + " nginx_quoted lines through AccessLogInputFormat, one task, fixed cost included."
                + " The later query filters and groups "
                + COPIES
                + " links to the file. "
                + OrcSettings.LEGEND
                + " "
                + Results.machine(),
            "columns",
            "dictionary",
            "codec",
            "columns with one",
            "write s",
            "MB",
            "later query s");
    try (HiveProcess hive = Route.BATCHES.start(scratch)) {
      createLogTable(hive, scratch, "warm_up", Math.min(lines, WARM_UP_LINES));
      createLogTable(hive, scratch, "logs", lines);
      for (Columns columns : shapes) {
        compare(hive, scratch, columns, table);
      }
    }
    results.publish("orc", table);
    return 0;
  }

  private static void createLogTable(HiveProcess hive, Scratch scratch, String name, long lines)
      throws IOException {
    Path log = scratch.log(LogStyle.NGINX_QUOTED, Traffic.busy(lines));
    Route.BATCHES.createTable(hive, name, "", Scratch.folderOf(log));
  }

  private void compare(HiveProcess hive, Scratch scratch, Columns columns, Table table)
      throws IOException {
    Route.BATCHES.checkPlan(
        hive, "CREATE TABLE planned STORED AS ORC AS " + columns.select("logs"));
    Set<List<List<@Nullable String>>> answers = new HashSet<>();
    for (OrcSettings orc : OrcSettings.all()) {
      System.err.println(columns.label + ", " + orc.dictionary().label + ", " + orc.codec());
      orc.createTable(hive, "written", columns.select("warm_up"));
      double write = repeats.median(() -> orc.createTable(hive, "written", columns.select("logs")));
      OrcOutput output = OrcOutput.in(hive.tableFolder("written"));
      hive.createTable(
          "later", "LIKE written STORED AS ORC", scratch.repeated(output.file(), COPIES));
      answers.add(hive.execute(columns.laterQuery).rows());
      double read = repeats.median(() -> hive.execute(columns.laterQuery).seconds());
      table.add(
          columns.label,
          orc.dictionary().label,
          orc.codec(),
          output.dictionaries(),
          write,
          output.megabytes(),
          read);
    }
    if (answers.size() != 1 || answers.contains(List.of())) {
      throw new IllegalStateException(
          "The later query's answer is empty or depends on the settings.");
    }
  }
}
