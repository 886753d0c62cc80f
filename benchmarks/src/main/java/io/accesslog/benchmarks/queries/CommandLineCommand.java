package io.accesslog.benchmarks.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.accesslog.benchmarks.Project;
import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Traffic;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import io.accesslog.cli.query.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a user waits for at a shell, from the command's start to its end. */
@Command(name = "cli", description = "Each bin/accesslog command, on a small and a large log.")
public final class CommandLineCommand implements Callable<Integer> {
  private static final int SMALL_LINES = 1000;
  private static final int SMALL_FILES = 1000;

  @Mixin private final Results results = new Results();
  @Mixin private final Repeats repeats = new Repeats(5);

  @Option(names = "--lines", description = "Lines in the large log.")
  private long lines = 2_000_000;

  @Override
  public Integer call() throws IOException {
    Scratch scratch = new Scratch();
    Path small = scratch.log(LogStyle.COMBINED, Traffic.busy(SMALL_LINES));
    Path large = scratch.log(LogStyle.COMBINED, Traffic.busy(lines));
    Path rotated =
        scratch.repeated(scratch.file("access.log.gz", Files.readAllBytes(small)), SMALL_FILES);
    Table table =
        new Table(
            "In seconds, start-up included, on combined logs of "
                + SMALL_LINES
                + " and "
                + lines
                + " lines ("
                + Files.size(large) / 1_000_000
                + " MB). "
                + Results.machine(),
            "command",
            "small",
            "large",
            SMALL_FILES + " gzip files of the small");
    // Any build that the launcher needs happens here.
    seconds(List.of("--version"));
    for (String command : List.of("ddl", "check", "convert", "sql")) {
      System.err.println(command);
      table.add(
          command,
          repeats.median(() -> seconds(arguments(command, Scratch.folderOf(small), scratch))),
          repeats.median(() -> seconds(arguments(command, Scratch.folderOf(large), scratch))),
          repeats.median(() -> seconds(arguments(command, rotated, scratch))));
    }
    results.publish("cli", table);
    return 0;
  }

  private static List<String> arguments(String command, Path logs, Scratch scratch)
      throws IOException {
    return switch (command) {
      case "convert" ->
          List.of(
              command,
              logs.toString(),
              "--out",
              Files.createTempDirectory(scratch.folder(), "orc").toString());
      case "sql" ->
          List.of(
              command,
              "-e",
              "CREATE EXTERNAL TABLE logs "
                  + Route.BATCHES.storage(Map.of("log.format", "combined"))
                  + " LOCATION "
                  + SqlText.literal(logs.toString())
                  + "; SELECT status, count(*) FROM logs GROUP BY status");
      default -> List.of(command, logs.toString());
    };
  }

  private static double seconds(List<String> arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(Project.resolve("bin/accesslog").toString());
    builder.command().addAll(arguments);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    long start = System.nanoTime();
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("accesslog " + arguments.get(0) + " failed: " + output);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
