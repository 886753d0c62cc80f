package io.accesslog.benchmarks.queries;

import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;

/** Times convert beside what each of its targets compares it with, and checks what it wrote. */
final class ConvertTargets {
  static final String[] HEADER = {
    "case", "s", "MB", "compared with", "its s", "its MB", "ratio", "target", "met"
  };

  private static final String SMALL_HEAP = "-Xmx256m";
  private static final double NONE = Double.NaN;

  private final Table table;
  private final Scratch scratch;
  private final Repeats repeats;

  private interface Run {
    Finished into(Path folder) throws IOException;
  }

  ConvertTargets(Table table, Scratch scratch, Repeats repeats) {
    this.table = table;
    this.scratch = scratch;
    this.repeats = repeats;
  }

  /** Returns the sums of what convert wrote. */
  Converted.Sums besideDuckDb(String name, Path log) throws IOException {
    Converted duckDb = time(folder -> DuckDbConvert.run(log, folder));
    Converted orc = convert(log);
    Converted parquet = convert(log, "--to", "parquet");
    Converted days = convert(log, "--partition-by", "day");
    Converted.Sums sums = orc.sums();
    expect(sums, parquet);
    expect(sums, days);
    if (orc.output().contains("\n0 bad lines")) {
      expect(sums, duckDb);
    } else if (Math.abs(duckDb.sums().rows() - sums.rows()) > sums.rows() / 100) {
      // DuckDB joins a line that is cut off to the next one, so only the counts can be alike.
      throw new IllegalStateException("DuckDB and convert wrote different rows of " + log);
    }
    compare(name + ", ORC", orc, "DuckDB", duckDb, 1 / 1.5);
    compare(name + ", Parquet", parquet, "DuckDB", duckDb, 1);
    compare(name + ", ORC by day", days, "no partitions", orc, 1.2);
    double statement = Double.parseDouble(duckDb.output().strip());
    table.add(name + ", DuckDB's statement alone", statement, NONE, "", NONE, NONE, NONE, "", "");
    return sums;
  }

  void small(Path log, long lines) throws IOException {
    Converted duckDb = time(folder -> DuckDbConvert.run(log, folder));
    Converted orc = convert(log);
    expect(duckDb.sums(), orc);
    add(lines + " lines", orc, "DuckDB", duckDb, "at most 1 s", orc.seconds() <= 1);
    Converted selected = convert(log, "--select", "INPUT__FILE__NAME AS f").expectRows(lines);
    alone(lines + " lines, --select on Hive", selected, "", true);
  }

  void manyFiles(Path folder, int files, long lines) throws IOException {
    Converted orc = convert(folder).expectRows(lines);
    alone(files + " gzip files", orc, "at most 3 s", orc.seconds() <= 3);
  }

  void tenTimes(Path log, long rows) throws IOException {
    Converted once = piped(log, 1).expectRows(rows);
    Converted tenfold = piped(log, 10).expectRows(10 * rows);
    compare("ten times the lines, piped, 256 MB heap", tenfold, "once", once, 11);
  }

  void shuffledYear(Path log, long rows) throws IOException {
    Run run = out -> Finished.run(inSmallHeap(command(log, out, "--partition-by", "day")));
    alone("a shuffled year by day, 256 MB heap", time(run).expectRows(rows), "ends", true);
  }

  void compact(Path log) throws IOException {
    Converted orc = convert(log, "--compact");
    expect(convert(log).sums(), orc);
    double size = orc.megabytes();
    double gzip = Files.size(scratch.file("log.gz", Files.readAllBytes(log))) / 1e6;
    table.add(
        "public log once, --compact",
        orc.seconds(),
        size,
        "its gzip",
        NONE,
        gzip,
        size / gzip,
        "no larger",
        verdict(size <= gzip));
  }

  void appendNothing(Path rotated, long rows) throws IOException {
    Path lake = scratch.newFile("lake");
    append(rotated, lake).expectRows(rows);
    Converted idle = append(rotated, lake).expectRows(0);
    table.add(
        "--append, nothing new in them",
        idle.seconds(),
        NONE,
        "",
        NONE,
        NONE,
        NONE,
        "at most 2 s",
        verdict(idle.seconds() <= 2));
  }

  /** Adds the lines of {@code more} to the log, for each run anew. */
  void appendGrowth(Path log, Path more, long rows) throws IOException {
    Path lake = scratch.newFile("lake");
    append(log, lake);
    Converted itself = convert(more, "--partition-by", "day").expectRows(rows);
    double seconds =
        repeats.median(
            () -> {
              Files.write(log, Files.readAllBytes(more), StandardOpenOption.APPEND);
              return append(log, lake).expectRows(rows).seconds();
            });
    Converted grown = new Converted(seconds, itself.folder(), "");
    compare("--append, the large log 1% longer", grown, "those lines alone", itself, 1.5);
  }

  private static Converted append(Path logs, Path lake) throws IOException {
    Finished run = Finished.run(command(logs, lake, "--append", "--partition-by", "day"));
    return new Converted(run.seconds(), lake, run.output());
  }

  private static String verdict(boolean met) {
    return met ? "yes" : "NO";
  }

  private Converted convert(Path logs, String... options) throws IOException {
    return time(out -> Finished.run(command(logs, out, options)));
  }

  private Converted piped(Path log, int times) throws IOException {
    List<String> cat = new ArrayList<>(Collections.nCopies(times, log.toString()));
    cat.add(0, "cat");
    return time(
        out -> Finished.run(new ProcessBuilder(cat), inSmallHeap(command(Path.of("-"), out))));
  }

  private static ProcessBuilder command(Path logs, Path out, String... options) {
    ProcessBuilder command = Finished.accesslog("convert", logs, "--out", out);
    command.command().addAll(List.of(options));
    return command;
  }

  private static ProcessBuilder inSmallHeap(ProcessBuilder command) {
    command.environment().put("ACCESSLOG_JAVA_OPTS", SMALL_HEAP);
    return command;
  }

  private Converted time(Run run) throws IOException {
    Path folder = Files.createTempDirectory(scratch.folder(), "out");
    List<Finished> runs = new ArrayList<>();
    double seconds =
        repeats.median(
            () -> {
              FileUtil.fullyDeleteContents(folder.toFile());
              runs.add(0, run.into(folder));
              return runs.get(0).seconds();
            });
    return new Converted(seconds, folder, runs.get(0).output());
  }

  private static void expect(Converted.Sums expected, Converted actual) throws IOException {
    Converted.Sums sums = actual.sums();
    if (!sums.equals(expected)) {
      throw new IllegalStateException("Expected " + expected + ", but found " + sums);
    }
  }

  private void compare(String name, Converted ours, String other, Converted its, double most)
      throws IOException {
    boolean met = ours.seconds() <= its.seconds() * most;
    add(name, ours, other, its, "ratio at most " + Math.round(most * 100) / 100.0, met);
  }

  private void add(
      String name, Converted ours, String other, Converted its, String target, boolean met)
      throws IOException {
    table.add(
        name,
        ours.seconds(),
        ours.megabytes(),
        other,
        its.seconds(),
        its.megabytes(),
        ours.seconds() / its.seconds(),
        target,
        verdict(met));
  }

  private void alone(String name, Converted ours, String target, boolean met) throws IOException {
    String verdict = target.isEmpty() ? "" : verdict(met);
    table.add(name, ours.seconds(), ours.megabytes(), "", NONE, NONE, NONE, target, verdict);
  }
}
