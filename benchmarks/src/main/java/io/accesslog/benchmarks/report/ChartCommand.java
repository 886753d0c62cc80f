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
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Draws the headline figures. */
@Command(name = "chart", description = "Draw the saved results of rows, queries and cli.")
public final class ChartCommand implements Callable<Integer> {
  @Mixin private final Results results = new Results();

  @Option(names = "--out", paramLabel = "FILE", description = "The SVG file to write.")
  private Path out = Project.resolve("docs/performance.svg");

  @Parameters(paramLabel = "LOG", description = "The file name of a log that rows was run on.")
  private String log = "";

  @Override
  public Integer call() throws IOException {
    BarChart chart = new BarChart();
    chart.panel(
        "One line of " + log + ", every field read (shorter is better)",
        "ns",
        bars(results.load("rows-" + log).rows(), "ns per line"));
    chart.panel(
        "Generated lines into ORC on Hive: four fields, no dictionary on either side",
        "s",
        bars(
            results
                .load("queries-same-settings")
                .rows()
                .filter(row -> row.get("query").equals("CTAS of four fields")),
            "total s"));
    Row convert =
        results
            .load("cli")
            .rows()
            .filter(row -> row.get("case").equals("generated, ORC"))
            .findFirst()
            .orElseThrow();
    chart.panel(
        "Generated lines into typed ZSTD files, as whole processes",
        "s",
        List.of(
            new Bar(
                "DuckDB, " + convert.get("its MB") + " MB of Parquet", convert.get("its s"), false),
            new Bar(
                "accesslog convert, " + convert.get("MB") + " MB of ORC", convert.get("s"), true)));
    Files.writeString(out, chart.svg());
    return 0;
  }

  /** Slowest first. */
  private static List<Bar> bars(Stream<Row> rows, String column) {
    return rows.map(
            row ->
                new Bar(
                    row.get("contender"),
                    row.get(column),
                    row.get("contender").startsWith("AccessLog")))
        .sorted(Comparator.comparingDouble(Bar::length).reversed())
        .toList();
  }
}
