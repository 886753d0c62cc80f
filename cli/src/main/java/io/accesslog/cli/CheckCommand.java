package io.accesslog.cli;

import io.accesslog.cli.check.Checker;
import io.accesslog.cli.check.LineTally;
import io.accesslog.cli.input.Input;
import io.accesslog.cli.input.LogFiles;
import io.accesslog.cli.terminal.Console;
import io.accesslog.cli.terminal.Progress;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.LongAdder;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Counts good and bad lines, and shows where the bad ones are. Starts no Hive.")
final class CheckCommand implements Callable<Integer> {
  private final Environment environment;

  @Parameters(paramLabel = "LOG", arity = "1..*", description = LogFiles.HELP)
  private List<Path> logs = new ArrayList<>();

  @Mixin private FormatOptions format;

  CheckCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    Console console = environment.console();
    Input input = format.resolve(LogFiles.find(environment.directory(), logs), console);
    Schema schema = Schema.of(TableSpec.of(input.properties()), List.of());
    LongAdder bytesRead = new LongAdder();
    LineTally tally;
    try (Progress ignored =
        Progress.ofBytes(console, "Checking", LogFiles.totalSize(input.logs()), bytesRead::sum)) {
      tally = Checker.check(schema, input.logs(), bytesRead::add);
    }
    console.print(tally.report());
    return tally.bad() > 0 ? ExitCode.SOFTWARE : ExitCode.OK;
  }
}
