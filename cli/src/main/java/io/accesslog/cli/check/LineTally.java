package io.accesslog.cli.check;

import static io.accesslog.cli.terminal.Amounts.count;

import io.accesslog.batch.LineRange;
import io.accesslog.cli.input.Remarks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts lines by kind, and keeps the first few places of each cause. */
public final class LineTally {
  private static final int PLACES_SHOWN = 3;
  private static final int WHOLE_LINE = -1;

  private final Map<String, Finding> causes = new LinkedHashMap<>();
  private final Finding tails = new Finding("text after the last field, kept in extra_fields");
  private final Finding cut = new Finding(Remarks.MAY_BE_CUT);
  private long lines;
  private long noRecords;

  LineTally() {}

  public long good() {
    return lines - bad() - noRecords;
  }

  public long bad() {
    return causes.values().stream().mapToLong(finding -> finding.lines).sum();
  }

  /** The counts, then the causes from the most common. */
  public List<String> report() {
    List<String> report = new ArrayList<>();
    report.add(
        String.join(
            ", ",
            count(good(), "good line"),
            count(bad(), "bad line"),
            count(tails.lines, "tail"),
            count(noRecords, "blank or comment line")));
    causes.values().stream()
        .sorted(Comparator.comparingLong(finding -> -finding.lines))
        .forEach(finding -> finding.describe("bad line", report));
    tails.describe("tail", report);
    cut.describe("good line", report);
    return report;
  }

  long lines() {
    return lines;
  }

  void setLines(long ofAllKinds) {
    lines = ofAllKinds;
  }

  void addBad(String cause, LineRange at, int position) {
    causes.computeIfAbsent(cause, Finding::new).add(at, position);
  }

  void addNoRecord() {
    noRecords++;
  }

  void addTail(LineRange at) {
    tails.add(at, WHOLE_LINE);
  }

  void addCut(LineRange at) {
    cut.add(at, WHOLE_LINE);
  }

  /** Adds the tally of a later range, which so many lines of its file come before. */
  void addAll(LineTally range, long linesBefore) {
    lines += range.lines;
    noRecords += range.noRecords;
    tails.addAll(range.tails, linesBefore);
    cut.addAll(range.cut, linesBefore);
    range.causes.forEach(
        (cause, finding) ->
            causes.computeIfAbsent(cause, Finding::new).addAll(finding, linesBefore));
  }

  private record Place(String file, long line, int position) {
    @Override
    public String toString() {
      return file + ":" + line + (position == WHOLE_LINE ? "" : ", byte " + position);
    }
  }

  private static final class Finding {
    private final String cause;
    private final List<Place> places = new ArrayList<>();
    private long lines;

    Finding(String cause) {
      this.cause = cause;
    }

    void add(LineRange at, int position) {
      if (++lines <= PLACES_SHOWN) {
        places.add(new Place(at.file(), at.lineNumber(), position));
      }
    }

    void addAll(Finding later, long linesBefore) {
      lines += later.lines;
      for (Place place : later.places) {
        if (places.size() < PLACES_SHOWN) {
          places.add(new Place(place.file(), linesBefore + place.line(), place.position()));
        }
      }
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
