package io.accesslog.core.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The readings of one file's first lines, and which of them the table should have. */
final class Ballot {
  private static final int ENOUGH_READINGS = 200;

  /** A container's log starts with other text, and goes on to mix it in. */
  private static final int MAX_LINES = 5000;

  private static final int MAX_BYTES = 4 << 20;

  /**
   * A preset is chosen if it is the best for one in this many of the lines that some preset reads.
   */
  private static final int QUORUM = 10;

  /** So many readings are no accident, however much other text lies between them. */
  private static final int CONVINCING = 5;

  private final List<Reading> whole = new ArrayList<>();
  private final List<Reading> withTail = new ArrayList<>();
  private int lines;
  private int linesSinceFirstReading;
  private long bytes;

  void add(@Nullable Reading reading, int length) {
    if (reading != null) {
      (reading.quality == Reading.Quality.WITH_TAIL ? withTail : whole).add(reading);
    }
    lines++;
    linesSinceFirstReading += readings() > 0 ? 1 : 0;
    bytes += length;
  }

  boolean isEmpty() {
    return lines == 0;
  }

  boolean isFull() {
    return readings() >= ENOUGH_READINGS || lines >= MAX_LINES || bytes >= MAX_BYTES;
  }

  /** Presets that take whole lines win. A cut-off line must not bring in a shorter preset. */
  List<Reading> winners() {
    List<Reading> winners = reachingQuorum(whole);
    if (winners.isEmpty() || withTail.size() > 2 * whole.size()) {
      reachingQuorum(withTail).stream().limit(1).forEach(winners::add);
    }
    return winners;
  }

  /** One reading for each preset and its wrappers, the most frequent first. */
  private List<Reading> reachingQuorum(List<Reading> votes) {
    Map<List<Object>, List<Reading>> groups = new LinkedHashMap<>();
    for (Reading vote : votes) {
      groups
          .computeIfAbsent(
              Arrays.asList(vote.candidate.preset, vote.wrappers), key -> new ArrayList<>())
          .add(vote);
    }
    List<List<Reading>> byCount = new ArrayList<>(groups.values());
    byCount.sort((a, b) -> b.size() - a.size());

    List<Reading> winners = new ArrayList<>();
    for (List<Reading> group : byCount) {
      int count = group.size();
      if (count * QUORUM >= (count >= CONVINCING ? readings() : linesSinceFirstReading)) {
        winners.add(group.get(0));
      }
    }
    return winners;
  }

  private int readings() {
    return whole.size() + withTail.size();
  }
}
