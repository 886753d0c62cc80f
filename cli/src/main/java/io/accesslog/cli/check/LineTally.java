package io.accesslog.cli.check;

import static io.accesslog.cli.terminal.Amounts.count;

import io.accesslog.core.bytes.LineReader;
import io.accesslog.core.table.Fault;
import io.accesslog.core.table.RowReader;
import io.accesslog.core.table.Schema;
import io.accesslog.core.table.TableSpec;
import io.accesslog.core.table.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts lines by verdict, and keeps the first few places of each cause. */
public final class LineTally {
  private static final int PLACES_SHOWN = 3;

  private final RowReader row;
  private final Map<String, Finding> causes = new LinkedHashMap<>();
  private final Finding tails = new Finding("text after the last field, kept in extra_fields");
  private long good;
  private long skipped;

  /** Judges lines by the columns that {@code convert} gives them. */
  public LineTally(TableSpec spec) {
    row = Schema.of(spec, List.of()).newReader();
  }

  public void add(String file, LineReader lines) throws IOException {
    Verdict verdict;
    for (long line = 1; (verdict = next(lines)) != null; line++) {
      Fault fault = row.fault();
      if (fault != null) {
        addBad(fault, file, line);
      } else if (verdict == Verdict.GOOD) {
        addGood(file, line);
      } else {
        skipped++;
      }
    }
  }

  private @Nullable Verdict next(LineReader lines) throws IOException {
    row.release();
    Verdict verdict = row.readBuffered(lines);
    if (verdict == null && lines.next()) {
      return row.read(lines.buffer(), lines.start(), lines.end());
    }
    return verdict;
  }

  private void addGood(String file, long line) {
    good++;
    if (row.hasTail() && tails.countAndWantsPlace()) {
      tails.places.add(file + ":" + line);
    }
  }

  private void addBad(Fault fault, String file, long line) {
    Finding finding = causes.computeIfAbsent(fault.cause(), Finding::new);
    if (finding.countAndWantsPlace()) {
      finding.places.add(file + ":" + line + ", byte " + fault.position());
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
