package io.accesslog.core.detect;

import io.accesslog.core.format.Presets;
import io.accesslog.core.match.Match;
import io.accesslog.core.schema.TableSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tries the presets on lines. Each is compiled when first needed. Not thread-safe. */
final class PresetTrial {
  private final Function<String, TableSpec> specs;
  private final Map<String, List<Candidate>> candidates = new HashMap<>();

  PresetTrial(Function<String, TableSpec> specs) {
    this.specs = specs;
  }

  /** The best reading of any of a line's messages, or null. The last line's is tried first. */
  @Nullable Reading best(List<Message> messages, @Nullable Reading last) {
    // Trying every preset on every line would also teach the JIT that lines mostly fail.
    for (Message message : messages) {
      if (last != null
          && last.quality == Reading.Quality.WHOLE
          && last.wrappers.equals(message.wrappers)
          && last.candidate.readsWhole(message.text)) {
        return last;
      }
    }

    Reading best = null;
    for (Message message : messages) {
      boolean json = message.startsWith('{');
      for (String preset : Presets.names()) {
        for (Candidate candidate : candidates(preset, json)) {
          best = Reading.better(best, candidate.read(message));
        }
        // Text presets are in order of preference; JSON ones compete by their keys.
        if (!json && best != null && best.quality == Reading.Quality.WHOLE) {
          return best;
        }
      }
    }
    return best;
  }

  /** The preset that comes furthest in a message that none reads, and why it stops. */
  String nearestMiss(Message message) {
    List<Candidate> misses = new ArrayList<>();
    for (String preset : Presets.names()) {
      for (Candidate candidate : candidates(preset, false)) {
        if (candidate.matcher.match(message.text.bytes, 0, message.text.end) == Match.NONE) {
          misses.add(candidate);
        }
      }
    }
    Comparator<Candidate> byPosition =
        Comparator.comparingInt(miss -> miss.matcher.errorPosition());
    Candidate furthest = Collections.max(misses, byPosition);

    // A preset that seeks a closing quote reaches the line's end however early it went astray.
    Candidate inside =
        misses.stream()
            .filter(miss -> miss.matcher.errorPosition() < message.text.end)
            .max(byPosition)
            .orElse(furthest);
    Candidate nearest =
        inside.matcher.fieldsRead() > furthest.matcher.fieldsRead() ? inside : furthest;
    return nearest.preset + ": " + nearest.matcher.cause().at(nearest.matcher.errorPosition());
  }

  private List<Candidate> candidates(String preset, boolean json) {
    if (Presets.isJson(preset) != json) {
      return Collections.emptyList();
    }
    return candidates.computeIfAbsent(
        preset,
        name ->
            specs.apply(name).patterns().stream()
                .map(pattern -> new Candidate(name, pattern))
                .collect(Collectors.toList()));
  }
}
