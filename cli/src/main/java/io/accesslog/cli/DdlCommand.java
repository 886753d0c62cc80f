package io.accesslog.cli;

import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.input.LogFiles;
import io.accesslog.cli.query.TableDdl;
import io.accesslog.cli.terminal.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ddl", description = "Prints the CREATE TABLE for a log. Starts no Hive.")
final class DdlCommand implements Callable<Integer> {
  private final Environment environment;

  @Parameters(paramLabel = "LOG", description = LogFiles.HELP)
  private Path log = Path.of("");

  @Mixin private FormatOptions format;

  @Option(names = "--table", paramLabel = "NAME", description = "Default: ${DEFAULT-VALUE}.")
  private String table = "access_raw";

  @Option(
      names = "--location",
      paramLabel = "URI",
      description = "The folder of logs on the cluster. Default: the LOG's folder.")
  private @Nullable String location;

  DdlCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    Console console = environment.console();
    List<LogFile> files = LogFiles.find(environment.directory(), List.of(log));
    TableDdl ddl = new TableDdl(format.properties(files, console));
    console.print(ddl.forCluster(table, location == null ? localFolder(files) : location));
    return ExitCode.OK;
  }

  private String localFolder(List<LogFile> files) throws IOException {
    Path path = environment.directory().resolve(log).toRealPath();
    if (!Files.isDirectory(path)) {
      path = Objects.requireNonNull(path.getParent());
      environment
          .console()
          .note("The table reads all of " + path + "; --location names another folder.");
    }
    files.stream()
        .filter(LogFile::isHiddenFromHadoop)
        .findFirst()
        .ifPresent(this::warnOfHiddenFile);
    return path.toString();
  }

  private void warnOfHiddenFile(LogFile file) {
    environment
        .console()
        .note("Hive and Spark skip names that start with _ or a dot: rename " + file.name());
  }
}
