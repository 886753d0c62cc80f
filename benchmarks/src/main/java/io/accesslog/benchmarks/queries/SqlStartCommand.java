package io.accesslog.benchmarks.queries;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Traffic;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How long {@code accesslog sql LOG} takes to answer, with and without its class archive. */
@Command(name = "sql-start", description = "sql LOG, from the command's start to its answer.")
public final class SqlStartCommand implements Callable<Integer> {
  private static final String QUERY =
      "SELECT ua_kind(http_user_agent), count(*) FROM access GROUP BY 1";
  private static final int SMALL_LINES = 1000;
  private static final Duration ARCHIVE_PATIENCE = Duration.ofMinutes(5);

  @Mixin private final Results results = new Results();
  @Mixin private final Repeats repeats = new Repeats(10);

  @Option(names = "--lines", description = "Lines in the large log.")
  private long lines = 2_000_000;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Scratch scratch = new Scratch();
    Path small = scratch.log(LogStyle.COMBINED, Traffic.busy(SMALL_LINES));
    Path large = scratch.log(LogStyle.COMBINED, Traffic.busy(lines));
    Path cache = scratch.newFile("cache");
    seconds(small, SMALL_LINES, cache.toString());
    awaitArchive(cache);

    Table table =
        new Table(
            "Seconds of the whole process, for " + QUERY + ". " + Results.machine(),
            "run",
            SMALL_LINES + " lines",
            lines + " lines");
    for (String folder : new String[] {"", cache.toString()}) {
      table.add(
          folder.isEmpty() ? "first, with no class archive" : "later",
          repeats.median(() -> seconds(small, SMALL_LINES, folder)),
          repeats.median(() -> seconds(large, lines, folder)));
    }
    results.publish("sql-start", table);
    return 0;
  }

  private static double seconds(Path log, long lines, String cache) throws IOException {
    ProcessBuilder sql = Finished.accesslog("sql", log, "-e", QUERY);
    sql.environment().put("ACCESSLOG_CACHE", cache);
    Finished run = Finished.run(sql);
    long counted =
        run.output()
            .lines()
            .filter(row -> row.contains("\t"))
            .mapToLong(row -> Long.parseLong(row.substring(row.indexOf('\t') + 1)))
            .sum();
    if (counted != lines) {
      throw new IOException("Expected " + lines + " lines in all: " + run.output());
    }
    return run.seconds();
  }

  private static void awaitArchive(Path cache) throws IOException, InterruptedException {
    Files.createDirectories(cache);
    for (long waited = 0; waited < ARCHIVE_PATIENCE.toSeconds(); waited++) {
      try (Stream<Path> files = Files.list(cache)) {
        if (files.anyMatch(file -> file.toString().endsWith(".jsa"))) {
          return;
        }
      }
      Thread.sleep(1000);
    }
    throw new IOException("The launcher made no class archive in " + cache);
  }
}
