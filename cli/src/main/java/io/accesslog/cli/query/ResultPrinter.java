package io.accesslog.cli.query;

import static java.util.stream.Collectors.joining;

import io.accesslog.cli.hive.RowSink;
import io.accesslog.cli.terminal.Console;
import io.accesslog.cli.terminal.Escapes;
import io.accesslog.cli.terminal.TextTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints one result, a page at a time: a table on a terminal, TSV elsewhere. */
public final class ResultPrinter implements RowSink {
  private static final int PAGE_ROWS = 1000;
  private static final int PAGE_CHARS = 1 << 22;

  private final Console console;
  private final boolean tsvHeader;
  private final Runnable beforePrinting;
  private final List<List<String>> page = new ArrayList<>();
  private List<String> columns = List.of();
  private long pageChars;
  private boolean printedAny;

  public ResultPrinter(Console console, boolean tsvHeader, Runnable beforePrinting) {
    this.console = console;
    this.tsvHeader = tsvHeader;
    this.beforePrinting = beforePrinting;
  }

  @Override
  public void columns(List<String> names) {
    columns = names.stream().map(this::spell).toList();
    if (tsvHeader && !console.outIsTerminal()) {
      page.add(columns);
    }
  }

  @Override
  public void row(List<@Nullable String> cells) {
    List<String> row = new ArrayList<>(cells.size());
    for (String cell : cells) {
      String spelled = spell(cell);
      row.add(spelled);
      pageChars += spelled.length();
    }
    page.add(row);
    if (page.size() >= PAGE_ROWS || pageChars >= PAGE_CHARS) {
      printPage();
    }
  }

  public void finish() {
    if (!page.isEmpty() || (!printedAny && !columns.isEmpty())) {
      printPage();
    }
  }

  private String spell(@Nullable String cell) {
    if (console.outIsTerminal()) {
      return cell == null ? "NULL" : Escapes.visible(cell);
    }
    return cell == null ? "\\N" : Escapes.reversible(cell);
  }

  private void printPage() {
    beforePrinting.run();
    if (console.outIsTerminal()) {
      console.print(TextTable.lines(columns, page));
    } else {
      console.write(page.stream().map(row -> String.join("\t", row) + "\n").collect(joining()));
    }
    page.clear();
    pageChars = 0;
    printedAny = true;
  }
}
