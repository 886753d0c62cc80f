package io.accesslog.cli.check;

import static io.accesslog.cli.terminal.Amounts.count;

import io.accesslog.core.io.LineReader;
import io.accesslog.core.read.LineKind;
import io.accesslog.core.read.RowReader;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts lines by kind, and keeps the first few places of each cause. */
public final class LineTally {
  private static final int PLACES_SHOWN = 3;

  private final RowReader row;
  private final Map<String, Finding> causes = new LinkedHashMap<>();
  private final Finding tails = new Finding("text after the last field, kept in extra_fields");
  private long good;
  private long skipped;

  /** Judges lines by the columns that {@code convert} gives them. */
  public LineTally(TableSpec spec) {
    row = new RowReader(Schema.of(spec, List.of()));
  }

  public void add(String file, LineReader lines) throws IOException {
    LineKind kind;
    for (long line = 1; (kind = next(lines)) != null; line++) {
      if (row.isBad()) {
        addBad(file, line);
      } else if (kind == LineKind.GOOD) {
        addGood(file, line);
      } else {
        skipped++;
      }
    }
  }

  private @Nullable LineKind next(LineReader lines) throws IOException {
    row.release();
    LineKind kind = row.readBuffered(lines);
    if (kind == null && lines.next()) {
      return row.read(lines.buffer(), lines.start(), lines.end());
    }
    return kind;
  }

  private void addGood(String file, long line) {
    good++;
    if (row.hasTail() && tails.countAndWantsPlace()) {
      tails.places.add(file + ":" + line);
    }
  }

  private void addBad(String file, long line) {
    Finding finding = causes.computeIfAbsent(row.cause().toString(), Finding::new);
    if (finding.countAndWantsPlace()) {
      finding.places.add(file + ":" + line + ", byte " + row.errorPosition());
    }
  }

  public boolean hasBadLines() {
    return !causes.isEmpty();
  }

  /** The counts, then the causes from the most common. */
  public List<String> report() {
    long bad = causes.values().stream().mapToLong(finding -> finding.lines).sum();
    List<String> report = new ArrayList<>();
    report.add(
        String.join(
            ", ",
            count(good, "good line"),
            count(bad, "bad line"),
            count(tails.lines, "tail"),
            count(skipped, "blank or comment line")));
    causes.values().stream()
        .sorted(Comparator.comparingLong(finding -> -finding.lines))
        .forEach(finding -> finding.describe("bad line", report));
    tails.describe("tail", report);
    return report;
  }

  private static final class Finding {
    private final String cause;
    private final List<String> places = new ArrayList<>();
    private long lines;

    Finding(String cause) {
      this.cause = cause;
    }

    boolean countAndWantsPlace() {
      return ++lines <= PLACES_SHOWN;
    }

    void describe(String noun, List<String> report) {
      if (lines == 0) {
        return;
      }
      report.add("");
      report.add(count(lines, noun) + ": " + cause);
      places.forEach(place -> report.add("  " + place));
      if (lines > places.size()) {
        report.add("  ...");
      }
    }
  }
}
