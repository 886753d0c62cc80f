package io.accesslog.cli.convert;

import io.accesslog.cli.Failure;
import io.accesslog.cli.hive.EmbeddedHive;
import io.accesslog.cli.hive.HiveFailure;
import io.accesslog.cli.hive.QuickLocalFileSystem;
import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.input.LogFiles;
import io.accesslog.cli.query.Functions;
import io.accesslog.cli.terminal.Amounts;
import io.accesslog.cli.terminal.Console;
import io.accesslog.cli.terminal.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns logs into ORC on embedded Hive, reading them once. */
public final class Conversion {
  static final String BAD_LINES = "_bad_lines";

  private final ConvertSql sql;
  private final List<LogFile> files;
  private final OutputFolder output;
  private final LinkedInputs inputs;

  /** {@code links} is a free name in the scratch folder. */
  public Conversion(ConvertSql sql, List<LogFile> files, OutputFolder output, Path links)
      throws IOException {
    this.sql = sql;
    this.files = files;
    this.output = output;
    this.inputs = new LinkedInputs(links, files);
  }

  public Summary run(EmbeddedHive hive, Console console) throws IOException {
    try (EmbeddedHive.Restore ignored = hive.set(settings())) {
      try (Progress starting = Progress.ofTime(console, "Starting Hive")) {
        createTables(hive);
      }
      return finish(scan(hive, console));
    } catch (HiveFailure e) {
      throw Failure.job(inputs.withRealNames(e.reason())).causedBy(e);
    }
  }

  private Map<String, String> settings() {
    Map<String, String> settings =
        new HashMap<>(inputs.splitSettings(Runtime.getRuntime().availableProcessors()));
    settings.put("hive.variable.substitute", "false");
    // Seconds since 1970 are the cheapest way to the hour.
    settings.put("hive.strict.timestamp.conversion", "false");
    // The plan has no join to choose, and the optimizer takes a second to load.
    settings.put("hive.cbo.enable", "false");
    // Looking for constraints would make the metastore create tables of its own.
    settings.put("hive.constraint.notnull.enforce", "false");
    return settings;
  }

  private void createTables(EmbeddedHive hive) throws IOException {
    if (sql.mayCallFunctions()) {
      Functions.register(hive);
    }
    sql.createTables(inputs.folder(), output.work()).forEach(hive::execute);
  }

  private Tally scan(EmbeddedHive hive, Console console) {
    long before = QuickLocalFileSystem.bytesRead();
    try (Progress ignored =
        Progress.ofBytes(
            console,
            "Converting",
            LogFiles.totalSize(files),
            () -> QuickLocalFileSystem.bytesRead() - before)) {
      hive.execute(sql.insert());
    }
    return Tally.of(hive.execute("SELECT * FROM " + ConvertSql.TALLY));
  }

  private Summary finish(Tally tally) throws IOException {
    if (tally.good() == 0) {
      throw Failure.job(
          "No line is good ("
              + Amounts.count(tally.bad(), "bad line")
              + "), so nothing was written; 'accesslog check' shows why.");
    }
    Path work = output.work();
    Path finished = Files.createDirectory(work.resolve("finished"));
    OrcFiles.Totals orc = new OrcFiles(work.resolve(ConvertSql.GOOD)).moveTo(finished);
    if (sql.keepsBadLines() && tally.bad() > 0) {
      Path badLines = Files.createDirectory(finished.resolve(BAD_LINES));
      new OrcFiles(work.resolve(ConvertSql.BAD)).writeLines(badLines.resolve("lines.log"));
    }
    output.commit(finished);
    return new Summary(files, tally, orc, sql.keepsBadLines());
  }
}
