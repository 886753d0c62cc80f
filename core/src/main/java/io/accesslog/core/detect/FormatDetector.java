package io.accesslog.core.detect;

import io.accesslog.core.format.Format;
import io.accesslog.core.io.LineReader;
import io.accesslog.core.read.LineClassifier;
import io.accesslog.core.read.LineKind;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the formats and wrappers of a set of files, from their headers or by trying the presets.
 */
public final class FormatDetector {
  private static final String FORMAT = "log.format";
  private static final String PREFIX = "log.prefix";

  /** What a file's first lines show. */
  public enum Finding {
    ACCESS_LOG,
    /** It has only blank lines and comments. */
    EMPTY,
    /** Nothing fits them. {@link #hasGoodLine} tells whether that holds for the whole file. */
    UNEXPLAINED
  }

  private final Map<String, String> given;
  private final Map<String, TableSpec> specs = new HashMap<>();
  private final PresetTrial trial = new PresetTrial(this::spec);
  private final W3cHeaders w3c = new W3cHeaders(this::spec);
  private final Unexplained unexplained = new Unexplained();
  private final Charset charset;
  private final Peeler peeler;

  private final Set<String> formats = new LinkedHashSet<>();
  private final List<String> wrappers = new ArrayList<>();

  /** Takes the table's other properties. Throws {@code SpecException} for a wrong one. */
  public FormatDetector(Map<String, String> properties) {
    given = new TreeMap<>(properties);
    given.values().removeIf(value -> value.trim().isEmpty());
    charset = spec("combined").charset();
    peeler = new Peeler(given.get(PREFIX), charset);
  }

  /**
   * Reads a file's first lines; all of a W3C log, which has a new header when its fields change.
   */
  public Finding sample(String name, LineReader lines) throws IOException, FormatNotFoundException {
    Ballot ballot = new Ballot();
    Reading last = null;
    w3c.startFile();
    boolean found = false;

    for (long number = 1; (w3c.hasHeader() || !ballot.isFull()) && lines.next(); number++) {
      if (w3c.passesOver(lines.buffer(), lines.start(), lines.end())) {
        continue;
      }
      Message line =
          new Message(Collections.emptyList(), lines.buffer(), lines.start(), lines.end());
      if (line.startsWith('#') || line.isBlank()) {
        w3c.addComment(new String(line.text.bytes, charset).trim(), name + ":" + number);
      } else if (w3c.awaitsRecord()) {
        formats.add(w3c.formatOf(line));
        found = true;
      } else if (!w3c.hasHeader()) {
        List<Message> messages = peeler.messages(line);
        Reading reading = trial.best(messages, last);
        last = reading != null ? reading : last;
        ballot.add(reading, line.text.length());
        if (reading == null && !messages.isEmpty()) {
          unexplained.offer(messages, name + ":" + number);
        }
      }
    }

    for (Reading winner : ballot.winners()) {
      formats.add(winner.candidate.preset);
      addWrappers(winner.wrappers);
      found = true;
    }
    return found ? Finding.ACCESS_LOG : ballot.isEmpty() ? Finding.EMPTY : Finding.UNEXPLAINED;
  }

  /** The given properties, and those that read the sampled files. */
  public Map<String, String> properties() throws FormatNotFoundException {
    Map<String, String> all = new TreeMap<>(given);
    int number = 1;
    for (String format : formats()) {
      while (all.putIfAbsent(number == 1 ? FORMAT : FORMAT + "." + number, format) != null) {
        number++;
      }
    }
    if (namesWrappers()) {
      all.put(PREFIX, String.join(",", wrappers));
    }
    return all;
  }

  /** The formats in words, such as "combined and nginx_main, with log.prefix=cri". */
  public String summary() throws FormatNotFoundException {
    return String.join(" and ", formats())
        + (namesWrappers() ? ", with " + PREFIX + "=" + String.join(",", wrappers) : "");
  }

  /** Whether a table reads any line of a file. One that has none is no access log. */
  public static boolean hasGoodLine(TableSpec table, LineReader lines) throws IOException {
    LineClassifier classifier = new LineClassifier(table);
    while (lines.next()) {
      if (classifier.classify(lines.buffer(), lines.start(), lines.end()) == LineKind.GOOD) {
        return true;
      }
    }
    return false;
  }

  /** A short preset fits the start of longer ones' lines, so the longer ones come first. */
  private List<String> formats() throws FormatNotFoundException {
    if (formats.isEmpty()) {
      throw unexplained.failure(trial);
    }
    List<String> sorted = new ArrayList<>(formats);
    sorted.sort(Comparator.comparingInt(format -> -spec(format).naturalColumns().size()));
    return sorted;
  }

  private boolean namesWrappers() {
    String prefix = String.join(",", wrappers);
    return !given.containsKey(PREFIX)
        && !wrappers.isEmpty()
        && formats.stream().noneMatch(format -> Format.parse(format).prefix().equals(prefix));
  }

  /** A line without a wrapper is read as it is, so one list serves each that it holds in order. */
  private void addWrappers(List<String> needed) {
    int next = 0;
    for (String wrapper : needed) {
      int at = wrappers.subList(next, wrappers.size()).indexOf(wrapper);
      if (at < 0) {
        wrappers.add(next, wrapper);
      }
      next += Math.max(at, 0) + 1;
    }
  }

  /** Further formats that the user gave would make every preset seem to fit their lines. */
  private TableSpec spec(String format) {
    return specs.computeIfAbsent(
        format,
        key -> {
          Map<String, String> properties = new HashMap<>(given);
          properties.keySet().removeIf(name -> name.startsWith(FORMAT + "."));
          properties.put(FORMAT, key);
          return TableSpec.of(properties);
        });
  }
}
