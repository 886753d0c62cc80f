package io.accesslog.cli.convert;

import static io.accesslog.cli.terminal.Amounts.count;
import static io.accesslog.cli.terminal.Amounts.size;

import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.input.LogFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What a conversion tells the user at its end. */
public final class Summary {
  private static final int BAR_WIDTH = 24;

  private final List<LogFile> files;
  private final Tally tally;
  private final OrcFiles.Totals orc;
  private final boolean keptBadLines;

  Summary(List<LogFile> files, Tally tally, OrcFiles.Totals orc, boolean keptBadLines) {
    this.files = files;
    this.tally = tally;
    this.orc = orc;
    this.keptBadLines = keptBadLines;
  }

  public List<String> counts(Path out) {
    String bad = count(tally.bad(), "bad line");
    if (tally.bad() > 0) {
      bad += keptBadLines ? " in " + out.resolve(Conversion.BAD_LINES) : ", not kept with --select";
    }
    return List.of(
        count(orc.rows(), "row") + " in " + out,
        bad,
        size(orc.bytes())
            + " of ORC from "
            + size(LogFiles.totalSize(files))
            + " in "
            + count(files.size(), "file"));
  }

  /** Morning and afternoon side by side. No lines if the format has no time. */
  public List<String> chart() {
    List<String> lines = new ArrayList<>();
    long most = Collections.max(tally.byHour());
    if (most > 0) {
      lines.add("");
      lines.add("Requests per hour of the day (UTC)");
      for (int hour = 0; hour < 12; hour++) {
        lines.add((bar(hour, most) + bar(hour + 12, most)).stripTrailing());
      }
    }
    return lines;
  }

  private String bar(int hour, long most) {
    long requests = tally.byHour().get(hour);
    int width = (int) Math.ceil((double) BAR_WIDTH * requests / most);
    String bar = String.format(Locale.ROOT, "%02d %s %,d", hour, "█".repeat(width), requests);
    return String.format(Locale.ROOT, "%-39s ", bar);
  }
}
