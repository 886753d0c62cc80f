package io.accesslog.cli;

import io.accesslog.cli.convert.Conversion;
import io.accesslog.cli.convert.ConvertSql;
import io.accesslog.cli.convert.OrcCodec;
import io.accesslog.cli.convert.OutputFolder;
import io.accesslog.cli.convert.Summary;
import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.input.LogFiles;
import io.accesslog.cli.terminal.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "convert", description = "Converts logs to typed ORC, and sets bad lines aside.")
final class ConvertCommand implements Callable<Integer> {
  private final Environment environment;

  @Parameters(paramLabel = "LOG", arity = "1..*", description = LogFiles.HELP)
  private List<Path> logs = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "A new or empty folder.")
  private Path out = Path.of("");

  @Mixin private FormatOptions format;

  @Option(
      names = "--select",
      paramLabel = "EXPRS",
      description = "The SELECT list to write. Bad lines are then only counted.")
  private @Nullable String select;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  private OrcCodec codec = OrcCodec.DEFAULT;

  ConvertCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    Console console = environment.console();
    Path scratch = environment.scratch();
    Path folder = environment.directory().resolve(out);
    OutputFolder.requireEmpty(folder, out);
    List<LogFile> files = LogFiles.find(environment.directory(), logs);
    ConvertSql sql = new ConvertSql(format.properties(files, console), select, codec);
    try (OutputFolder output = OutputFolder.claim(folder, out, scratch.resolve("output"))) {
      Conversion conversion = new Conversion(sql, files, output, scratch.resolve("inputs"));
      Summary summary = conversion.run(environment.hive().open(scratch, null), console);
      console.print(summary.counts(out));
      if (console.outIsTerminal()) {
        console.print(summary.chart());
      }
    }
    return ExitCode.OK;
  }
}
