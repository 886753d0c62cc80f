package io.accesslog.benchmarks.queries;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Traffic;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a user waits for at a shell, from the command's start to its end. */
@Command(name = "cli", description = "convert beside DuckDB and its other targets; ddl and check.")
public final class CommandLineCommand implements Callable<Integer> {
  private static final int SMALL_LINES = 1000;
  private static final int FILES = 1000;

  @Mixin private final Results results = new Results();
  @Mixin private final Repeats repeats = new Repeats(6);

  @Option(names = "--lines", description = "Lines in the large log; at least 4000.")
  private long lines = 2_000_000;

  @Parameters(
      paramLabel = "PUBLIC_LOG",
      arity = "0..1",
      description = "A real log in the combined format, which is repeated to as many lines.")
  private @Nullable Path publicLog;

  @Override
  public Integer call() throws IOException {
    Scratch scratch = new Scratch();
    ConvertInputs inputs = new ConvertInputs(scratch);
    Path small = scratch.log(LogStyle.COMBINED, Traffic.busy(SMALL_LINES));
    // The launcher builds what it needs now, while the other inputs are made.
    Finished.run(Finished.accesslog("convert", small, "--out", scratch.newFile("first")));
    Path large = scratch.log(LogStyle.COMBINED, Traffic.busy(lines));
    long linesEach = lines / 2 / FILES;
    long rotatedLines = linesEach * FILES;
    Path rotated = inputs.rotated(large, FILES, linesEach);
    String caption =
        "Whole processes, start-up included. The large combined log has "
            + (lines + " lines (" + Files.size(large) / 1_000_000 + " MB), ")
            + ("and each gzip file " + linesEach + ". ")
            + Results.machine();

    results.publish("cli-others", otherCommands(caption, small, large, rotated));

    Table table =
        new Table(caption + " DuckDB runs by JDBC and writes ZSTD Parquet.", ConvertTargets.HEADER);
    ConvertTargets targets = new ConvertTargets(table, scratch, repeats);
    long rows = targets.besideDuckDb("generated", large).rows();
    if (publicLog != null) {
      targets.besideDuckDb("public log repeated", inputs.repeated(publicLog, lines));
      targets.compact(publicLog.toAbsolutePath());
    }
    targets.small(small, SMALL_LINES);
    targets.manyFiles(rotated, FILES, rotatedLines);
    targets.appendNothing(rotated, rotatedLines);
    targets.shuffledYear(inputs.shuffledYear(large), rows);
    targets.tenTimes(large, rows);
    targets.appendGrowth(large, inputs.firstLines(large, lines / 100), lines / 100);
    results.publish("cli", table);
    return 0;
  }

  private Table otherCommands(String caption, Path small, Path large, Path rotated)
      throws IOException {
    Table table =
        new Table(
            "In seconds. " + caption,
            "command",
            SMALL_LINES + " lines",
            "large",
            FILES + " gzip files");
    for (String command : List.of("ddl", "check")) {
      table.add(
          command, seconds(command, small), seconds(command, large), seconds(command, rotated));
    }
    return table;
  }

  private double seconds(String command, Path logs) throws IOException {
    return repeats.median(() -> Finished.run(Finished.accesslog(command, logs)).seconds());
  }
}
