package io.accesslog.cli;

import io.accesslog.cli.convert.Conversion;
import io.accesslog.cli.convert.Summary;
import io.accesslog.cli.failure.Failure;
import io.accesslog.cli.input.Input;
import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.input.LogFiles;
import io.accesslog.cli.input.Piece;
import io.accesslog.cli.input.Remarks;
import io.accesslog.cli.output.OutputFolder;
import io.accesslog.cli.terminal.Amounts;
import io.accesslog.cli.terminal.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "convert",
    description = "Converts logs to typed ORC or Parquet, and sets bad lines aside.")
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

  @Spec private CommandSpec spec;
  @Mixin private FormatOptions format;
  @Mixin private OutputOptions written;

  ConvertCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    Console console = environment.console();
    Path scratch = environment.scratch();
    OutputOptions.refuseAsLogFormat(spec.findOption("--format").getValue());
    Path folder = environment.directory().resolve(out);
    try (OutputFolder output = OutputFolder.claim(folder, out)) {
      List<LogFile> files = LogFiles.find(environment.directory(), logs, List.of(folder));
      Input input = format.resolve(files, console);
      Conversion conversion =
          new Conversion(input.properties(), written.options(), console, scratch);
      List<Piece> pieces = Piece.whole(input.logs());
      Summary summary =
          conversion.run(pieces, output, () -> environment.hive().open(scratch, null));
      if (summary.goodLines() == 0 && !output.hasEarlierRuns()) {
        throw Failure.job(
            "No line is good ("
                + Amounts.count(summary.badLines(), "bad line")
                + "), so nothing was written; 'accesslog check' shows why.");
      }
      output.commit();
      Remarks.of(input.properties(), pieces, summary.tails()).forEach(console::note);
      report(summary, console);
    }
    return ExitCode.OK;
  }

  private void report(Summary summary, Console console) {
    console.print(summary.counts(out));
    if (console.outIsTerminal()) {
      console.print(summary.chart());
      console.print(List.of(""));
    }
    console.print(List.of("For the table that reads it: accesslog ddl " + shellWord(out)));
  }

  private static String shellWord(Path path) {
    String text = (path.toString().startsWith("-") ? "./" : "") + path;
    return text.matches("[\\w./=:@+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
