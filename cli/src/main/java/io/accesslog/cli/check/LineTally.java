package io.accesslog.cli.check;

import static io.accesslog.cli.terminal.Amounts.count;

import io.accesslog.core.bytes.LineReader;
import io.accesslog.core.table.LineParser;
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

  private final LineParser parser;
  private final Map<String, Finding> causes = new LinkedHashMap<>();
  private final Finding tails = new Finding("text after the last field, kept in extra_fields");
  private long good;
  private long skipped;

  public LineTally(LineParser parser) {
    this.parser = parser;
  }

  public void add(String file, LineReader lines) throws IOException {
    Verdict verdict;
    for (long line = 1; (verdict = next(lines)) != null; line++) {
      switch (verdict) {
        case GOOD -> addGood(file, line);
        case BAD -> addBad(file, line);
        case BLANK, COMMENT -> skipped++;
      }
    }
  }

  private @Nullable Verdict next(LineReader lines) throws IOException {
    Verdict verdict = parser.parseBuffered(lines);
    if (verdict == null && lines.next()) {
      return parser.parse(lines.buffer(), lines.start(), lines.end());
    }
    return verdict;
  }

  private void addGood(String file, long line) {
    good++;
    if (parser.hasTail() && tails.countAndWantsPlace()) {
      tails.places.add(file + ":" + line);
    }
  }

  private void addBad(String file, long line) {
    Finding finding = causes.computeIfAbsent(parser.cause(), Finding::new);
    if (finding.countAndWantsPlace()) {
      finding.places.add(file + ":" + line + ", byte " + parser.errorPosition());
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
