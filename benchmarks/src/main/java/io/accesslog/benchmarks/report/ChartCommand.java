package io.accesslog.benchmarks.report;

import io.accesslog.benchmarks.Project;
import io.accesslog.benchmarks.report.BarChart.Bar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Draws the headline figures. */
@Command(name = "chart", description = "Draw the saved results of rows and queries as SVG.")
public final class ChartCommand implements Callable<Integer> {
  @Mixin private final Results results = new Results();

  @Option(names = "--out", paramLabel = "FILE", description = "The SVG file to write.")
  private Path out = Project.resolve("docs/performance.svg");

  @Override
  public Integer call() throws IOException {
    BarChart chart = new BarChart();
    chart.panel(
        "One nginx_quoted line, all eleven fields read (shorter is better)",
        "ns",
        bars(results.load("rows"), "ns per line", ""));
    chart.panel(
        "The tutorial's CTAS, the same ORC settings for all, fixed cost off",
        "s",
        bars(results.load("queries-same-settings"), "net s", "tutorial's CTAS"));
    chart.panel(
        "The tutorial's pipeline as written, and our recipe with its own ORC settings",
        "s",
        bars(results.load("queries-pipeline"), "total s", "both"));
    Files.writeString(out, chart.svg());
    return 0;
  }

  /** Slowest first; from the rows of one query, where one is named. */
  private static List<Bar> bars(Table table, String valueColumn, String query) {
    List<String> labels = table.column("contender");
    List<String> values = table.column(valueColumn);
    return IntStream.range(0, labels.size())
        .filter(row -> query.isEmpty() || table.column("query").get(row).equals(query))
        .mapToObj(
            row ->
                new Bar(labels.get(row), values.get(row), labels.get(row).startsWith("AccessLog")))
        .sorted(Comparator.comparingDouble(Bar::length).reversed())
        .toList();
  }
}
