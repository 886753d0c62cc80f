package io.accesslog.benchmarks.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a large log. */
@Command(name = "generate", description = "Write a generated log; the same bytes every time.")
public final class GenerateCommand implements Callable<Integer> {
  @Option(names = "--format", description = "A preset.")
  private String format = "nginx_quoted";

  @Option(names = "--lines", description = "How many requests to write.")
  private long lines = 2_000_000;

  @Parameters(paramLabel = "FILE", description = "A file that does not exist yet.")
  private Path file = Path.of("");

  @Override
  public Integer call() throws IOException {
    if (Files.exists(file)) {
      throw new IllegalArgumentException(file + " already exists.");
    }
    LogStyle.of(format).write(Traffic.busy(lines), file);
    return 0;
  }
}
