package io.accesslog.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One run's results: printed as Markdown, saved as TSV under a {@code #} line of caption. */
public final class Table {
  private final String caption;
  private final List<String> header;
  private final List<List<String>> rows = new ArrayList<>();

  record Row(List<String> header, List<String> cells) {
    String get(String column) {
      return cells.get(header.indexOf(column));
    }
  }

  public Table(String caption, String... header) {
    this.caption = caption;
    this.header = List.of(header);
  }

  static Table load(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    Table table = new Table(lines.get(0).substring(2), lines.get(1).split("\t"));
    lines.stream().skip(2).forEach(line -> table.rows.add(List.of(line.split("\t", -1))));
    return table;
  }

  /** Adds a row. Fractions keep about three digits, and NaN leaves its cell empty. */
  public void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(Table::spell).toList());
  }

  Stream<Row> rows() {
    return rows.stream().map(cells -> new Row(header, cells));
  }

  String markdown() {
    StringBuilder text = new StringBuilder(caption + "\n\n" + markdownRow(header) + "|");
    for (String name : header) {
      boolean isNumber = rows().allMatch(row -> row.get(name).matches("[-0-9.]*"));
      text.append(isNumber ? "--:|" : "---|");
    }
    text.append('\n');
    rows.forEach(row -> text.append(markdownRow(row)));
    return text.toString();
  }

  void save(Path file) throws IOException {
    List<String> lines = new ArrayList<>(List.of("# " + caption, String.join("\t", header)));
    rows.forEach(row -> lines.add(String.join("\t", row)));
    Files.write(file, lines);
  }

  private static String markdownRow(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String spell(Object cell) {
    if (!(cell instanceof Double number)) {
      return cell.toString();
    }
    if (!Double.isFinite(number)) {
      return "";
    }
    int decimals = number >= 100 ? 0 : number >= 10 ? 1 : 2;
    return String.format(Locale.ROOT, "%." + decimals + "f", number);
  }
}
