package io.accesslog.cli;

import io.accesslog.cli.hive.EmbeddedHive;
import io.accesslog.cli.hive.HiveFailure;
import io.accesslog.cli.hive.SqlScript;
import io.accesslog.cli.query.Functions;
import io.accesslog.cli.query.ResultPrinter;
import io.accesslog.cli.terminal.Console;
import io.accesslog.cli.terminal.Progress;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "sql",
    description = "Runs HiveQL with the SerDe and the functions loaded.",
    customSynopsis = "accesslog sql (-e SQL | -f FILE) [OPTIONS]")
final class SqlCommand implements Callable<Integer> {
  private final Environment environment;

  @Option(names = "-e", paramLabel = "SQL", description = "Statements to run.")
  private @Nullable String text;

  @Option(
      names = "-f",
      paramLabel = "FILE",
      description = "A script to run, in UTF-8. May be repeated.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--hivevar", paramLabel = "K=V", description = "Replaces $${K} with V.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description = "Keeps tables in DIR for later commands. Default: they are thrown away.")
  private @Nullable Path warehouse;

  @Option(names = "--header", description = "Starts TSV with the column names.")
  private boolean header;

  SqlCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    List<String> statements = statements();
    EmbeddedHive hive = startHive();
    variables.forEach(hive::define);
    for (int i = 0; i < statements.size(); i++) {
      String place =
          statements.size() == 1 ? "" : "Statement " + (i + 1) + " of " + statements.size();
      run(hive, statements.get(i), place);
    }
    return ExitCode.OK;
  }

  private List<String> statements() throws IOException {
    if ((text == null) == files.isEmpty()) {
      throw Failure.wrongUse("Give either -e SQL or -f FILE.");
    }
    List<String> statements = new ArrayList<>();
    for (String script : text == null ? files.stream().map(this::read).toList() : List.of(text)) {
      statements.addAll(SqlScript.withSources(script, environment.directory()));
    }
    return statements;
  }

  private String read(Path file) {
    try {
      return Files.readString(environment.directory().resolve(file));
    } catch (CharacterCodingException e) {
      throw Failure.wrongUse(file + " is not UTF-8 text.").causedBy(e);
    } catch (IOException e) {
      throw Failure.wrongUse(file + " is not a file that can be read.").causedBy(e);
    }
  }

  private EmbeddedHive startHive() throws IOException {
    try (Progress ignored = Progress.ofTime(environment.console(), "Starting Hive")) {
      Path tables = warehouse == null ? null : environment.directory().resolve(warehouse);
      EmbeddedHive hive = environment.hive().open(environment.scratch(), tables);
      Functions.register(hive);
      return hive;
    }
  }

  private void run(EmbeddedHive hive, String statement, String place) {
    Console console = environment.console();
    try (Progress progress = Progress.ofTime(console, place.isEmpty() ? "Running" : place)) {
      ResultPrinter printer = new ResultPrinter(console, header, progress::close);
      hive.execute(statement, printer);
      printer.finish();
    } catch (HiveFailure e) {
      throw Failure.job(place.isEmpty() ? e.reason() : place + ": " + e.reason()).causedBy(e);
    }
  }
}
