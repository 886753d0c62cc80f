package io.accesslog.cli.input;

import io.accesslog.cli.failure.Failure;
import io.accesslog.core.format.Presets;
import io.accesslog.core.read.LineClassifier;
import io.accesslog.core.read.LineKind;
import io.accesslog.core.schema.Column;
import io.accesslog.core.schema.TableSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/** Finds the formats of a set of files, from their headers or by trying the presets. */
public final class FormatDetector {
  private static final String HOW_TO_GIVE_A_FORMAT =
      "Paste the server's log_format or LogFormat line, in single quotes, after --format.";

  /** A preset is chosen if it is the best for one in this many of a file's sampled lines. */
  private static final int QUORUM = 10;

  private final Map<String, String> properties;
  private final Map<String, TableSpec> specs = new HashMap<>();
  private final Map<String, LineClassifier> parsers = new HashMap<>();
  private final FieldsHeaders headers = new FieldsHeaders(this::parser);

  /** A short preset fits the start of longer ones' lines, so the longer ones are tried first. */
  private final Comparator<String> mostColumnsFirst =
      Comparator.comparingInt(format -> -spec(format).naturalColumns().size());

  private final List<String> presets;

  /** {@code properties} are the table's other properties. */
  public FormatDetector(Map<String, String> properties) {
    this.properties = properties;
    this.presets = Presets.names().stream().sorted(mostColumnsFirst).toList();
  }

  /** The properties with the formats added, as log.format and the free numbers after it. */
  public static Map<String, String> withFormats(
      Map<String, String> properties, List<String> formats) {
    Map<String, String> all = new TreeMap<>(properties);
    int number = 1;
    for (String format : formats) {
      while (all.putIfAbsent(number == 1 ? "log.format" : "log.format." + number, format) != null) {
        number++;
      }
    }
    return all;
  }

  /** One format, or more if the files differ. Lines of a file that nothing fits will be bad. */
  public List<String> detect(List<LogFile> files) {
    Set<String> formats = new LinkedHashSet<>();
    List<Sample.Line> unexplained = List.of();
    for (LogFile file : files) {
      Sample sample = new Sample(file, parser(presets.get(0)));
      formats.addAll(sample.headers.isEmpty() ? vote(sample.records) : fromHeaders(sample));
      if (unexplained.isEmpty()) {
        unexplained = sample.records;
      }
    }
    if (formats.isEmpty()) {
      throw Failure.job(whyNothingFits(unexplained));
    }
    return formats.stream().sorted(mostColumnsFirst).toList();
  }

  private List<String> fromHeaders(Sample sample) {
    if (sample.records.isEmpty()) {
      return List.of();
    }
    boolean tabbed = Sniffing.hasTab(sample.records.get(0).bytes);
    List<String> formats = new ArrayList<>();
    sample.headers.forEach((header, place) -> formats.add(headers.format(header, place, tabbed)));
    return formats;
  }

  /** Presets that take whole lines win. A cut-off line must not bring in a shorter preset. */
  private List<String> vote(List<Sample.Line> records) {
    List<String> whole = new ArrayList<>();
    List<String> withTail = new ArrayList<>();
    for (Sample.Line line : records) {
      // Trying every preset on every line would also teach the JIT that lines mostly fail.
      boolean likeTheLast = !whole.isEmpty() && fitsWhole(line, whole.get(whole.size() - 1));
      Optional<String> best =
          likeTheLast
              ? Optional.of(whole.get(whole.size() - 1))
              : presets.stream().filter(preset -> fitsWhole(line, preset)).findFirst();
      best.ifPresentOrElse(
          whole::add,
          () ->
              presets.stream()
                  .filter(preset -> fits(line, preset))
                  .findFirst()
                  .ifPresent(withTail::add));
    }
    List<String> winners = new ArrayList<>(reachingQuorum(whole, records.size()));
    if (winners.isEmpty() || withTail.size() > 2 * whole.size()) {
      reachingQuorum(withTail, records.size()).stream().limit(1).forEach(winners::add);
    }
    return winners;
  }

  private boolean fits(Sample.Line line, String preset) {
    return line.parse(parser(preset)) == LineKind.GOOD;
  }

  private boolean fitsWhole(Sample.Line line, String preset) {
    return fits(line, preset) && !parser(preset).hasTail();
  }

  private List<String> reachingQuorum(List<String> votes, int lines) {
    return presets.stream()
        .filter(preset -> Collections.frequency(votes, preset) * QUORUM >= Math.max(lines, 1))
        .toList();
  }

  private String whyNothingFits(List<Sample.Line> records) {
    if (records.isEmpty()) {
      return "There is no log line to tell the format from; name one with --format.";
    }
    Sample.Line line =
        records.stream().filter(this::fitsNoPreset).findFirst().orElse(records.get(0));
    return nearestMiss(line) + " " + HOW_TO_GIVE_A_FORMAT;
  }

  private boolean fitsNoPreset(Sample.Line line) {
    return presets.stream().noneMatch(preset -> fits(line, preset));
  }

  private String nearestMiss(Sample.Line line) {
    presets.forEach(preset -> line.parse(parser(preset)));
    ToIntFunction<String> position = preset -> parser(preset).errorPosition();
    String furthest = Collections.max(Presets.names(), Comparator.comparingInt(position));
    // A preset that seeks a closing quote reaches the line's end however early it went astray.
    String inside =
        Presets.names().stream()
            .filter(preset -> position.applyAsInt(preset) < line.bytes.length)
            .max(Comparator.comparingInt(position))
            .orElse(furthest);
    String nearest = fieldsRead(inside) > fieldsRead(furthest) ? inside : furthest;
    return "No preset fits "
        + line.place
        + ". The nearest is "
        + nearest
        + ": "
        + parser(nearest).cause().at(parser(nearest).errorPosition())
        + ".";
  }

  private int fieldsRead(String preset) {
    String field = parser(preset).cause().toString().replaceFirst(":.*", "");
    return spec(preset).naturalColumns().stream().map(Column::name).toList().indexOf(field);
  }

  private TableSpec spec(String format) {
    return specs.computeIfAbsent(
        format, f -> TableSpec.of(withFormats(sharedProperties(), List.of(f))));
  }

  /** Further formats that the user gave would make every preset seem to fit their lines. */
  private Map<String, String> sharedProperties() {
    Map<String, String> shared = new HashMap<>(properties);
    shared.keySet().removeIf(key -> key.startsWith("log.format."));
    return shared;
  }

  private LineClassifier parser(String format) {
    return parsers.computeIfAbsent(format, f -> new LineClassifier(spec(f)));
  }
}
