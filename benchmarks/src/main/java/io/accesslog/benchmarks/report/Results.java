package io.accesslog.benchmarks.report;

import io.accesslog.benchmarks.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The folder of saved tables. */
public final class Results {
  @Option(names = "--results", paramLabel = "DIR", description = "Where tables are saved as TSV.")
  private Path folder = Project.resolve("benchmarks/target/results");

  /** Ends a caption, since a figure means little without it. */
  public static String machine() {
    return "Java "
        + System.getProperty("java.version")
        + ", "
        + Runtime.getRuntime().availableProcessors()
        + " "
        + System.getProperty("os.arch")
        + " cores.";
  }

  /** Prints a table, and saves it in place of the last one of that name. */
  public void publish(String name, Table table) throws IOException {
    System.out.println(table.markdown());
    table.save(Files.createDirectories(folder).resolve(name + ".tsv"));
  }

  Table load(String name) throws IOException {
    Path file = folder.resolve(name + ".tsv");
    if (!Files.exists(file)) {
      throw new IllegalArgumentException(file + " is missing: run its suite first.");
    }
    return Table.load(file);
  }
}
