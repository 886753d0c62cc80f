package io.accesslog.benchmarks.report;

import io.accesslog.benchmarks.Project;
import io.accesslog.benchmarks.report.BarChart.Bar;
import io.accesslog.benchmarks.report.Table.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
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
    Table rows = results.load("rows");
    Table same = results.load("queries-same-settings");
    Table pipelines = results.load("queries-pipeline");
    BarChart chart = new BarChart();
    chart.panel(
        "One nginx_quoted line, all eleven fields read (shorter is better)",
        "ns",
        bars(rows.rows(), row -> row.get("contender"), "ns per line"));
    chart.panel(
        "The tutorial's CTAS with the same ORC settings for all, fixed cost off",
        "s",
        bars(
            same.rows().filter(row -> row.get("query").equals("tutorial's CTAS")),
            row -> row.get("contender"),
            "net s"));
    chart.panel(
        "The tutorial's pipeline as written, and ours with each kind of ORC dictionary",
        "s",
        bars(
            pipelines.rows(),
            row ->
                row.get("contender") + " (" + row.get("dictionary") + ", " + row.get("MB") + " MB)",
            "total s"));
    Files.writeString(out, chart.svg());
    return 0;
  }

  /** Slowest first. */
  private static List<Bar> bars(Stream<Row> rows, Function<Row, String> label, String column) {
    return rows.map(
            row ->
                new Bar(
                    label.apply(row),
                    row.get(column),
                    row.get("contender").startsWith("AccessLog")))
        .sorted(Comparator.comparingDouble(Bar::length).reversed())
        .toList();
  }
}
