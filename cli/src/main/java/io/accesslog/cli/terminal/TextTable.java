package io.accesslog.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jline.utils.WCWidth;

/** Lays rows out in columns. */
public final class TextTable {
  /** A longer cell is printed whole, and pushes only its own row out of line. */
  private static final int MAX_PADDED_WIDTH = 160;

  private TextTable() {}

  public static List<String> lines(List<String> header, List<List<String>> rows) {
    int[] widths = header.stream().mapToInt(TextTable::width).toArray();
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], Math.min(width(row.get(i)), MAX_PADDED_WIDTH));
      }
    }
    List<String> lines = new ArrayList<>();
    lines.add(line(header, widths));
    lines.add(line(Arrays.stream(widths).mapToObj("─"::repeat).toList(), widths));
    rows.forEach(row -> lines.add(line(row, widths)));
    lines.add("");
    return lines;
  }

  /** Each row as a block with a line for each column, numbered on from {@code rowsBefore}. */
  public static List<String> vertical(
      List<String> header, List<List<String>> rows, long rowsBefore) {
    int[] widths = {header.stream().mapToInt(TextTable::width).max().orElse(0), 0};
    List<String> lines = new ArrayList<>();
    long number = rowsBefore;
    for (List<String> row : rows) {
      lines.add("── row " + ++number + " ──");
      for (int i = 0; i < row.size(); i++) {
        lines.add(line(List.of(header.get(i), row.get(i)), widths));
      }
      lines.add("");
    }
    return rows.isEmpty() ? List.of("(no rows)", "") : lines;
  }

  private static String line(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner("  ");
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      boolean last = i == cells.size() - 1;
      line.add(last ? cell : cell + " ".repeat(Math.max(0, widths[i] - width(cell))));
    }
    return line.toString();
  }

  /** The columns that text takes on a terminal. */
  public static int width(String text) {
    return text.codePoints().map(c -> Math.max(0, WCWidth.wcwidth(c))).sum();
  }
}
