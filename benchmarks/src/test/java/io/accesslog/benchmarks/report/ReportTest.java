package io.accesslog.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ReportTest {
  @TempDir Path folder;

  @Test
  void aSavedTablePrintsAsMarkdown() throws IOException {
    Table table = new Table("Caption.", "name", "time", "ratio");
    table.add("a", 1234.56, 12.34);
    table.add("b", 0.456, Double.NaN);
    table.save(folder.resolve("t.tsv"));

    assertThat(Table.load(folder.resolve("t.tsv")).markdown())
        .isEqualTo(
            """
            Caption.

            | name | time | ratio |
            |---|--:|--:|
            | a | 1235 | 12.3 |
            | b | 0.46 |  |
            """);
  }

  @Test
  void theChartsBarsAreToScale() throws IOException {
    save("rows-a.log", "contender\tns per line", "AccessLogSerDe\t100", "RegexSerDe\t1000");
    save(
        "queries-same-settings",
        "query\tcontender\ttotal s",
        "other\tx\t77",
        "CTAS of four fields\ty\t9");
    save("cli", "case\ts\tMB\tits s\tits MB", "generated, ORC\t5\t1\t8\t2");
    Path svg = folder.resolve("chart.svg");

    int exit =
        new CommandLine(new ChartCommand()).execute("a.log", "--results=" + folder, "--out=" + svg);

    assertThat(exit).isZero();
    assertThat(Files.readString(svg))
        .containsSubsequence(
            "RegexSerDe",
            "width=\"420\"",
            "1000 ns",
            "AccessLogSerDe",
            "width=\"42\"",
            "100 ns",
            "9 s",
            "8 s",
            "5 s")
        .doesNotContain("77 s");
  }

  private void save(String name, String... lines) throws IOException {
    Files.writeString(folder.resolve(name + ".tsv"), "# Caption.\n" + String.join("\n", lines));
  }
}
