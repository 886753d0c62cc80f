package io.accesslog.core.detect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to read a line: a preset, inside wrappers. Immutable. */
final class Reading {
  /** From the best down. */
  enum Quality {
    WHOLE,
    STRETCHED,
    WITH_TAIL
  }

  final Candidate candidate;
  final List<String> wrappers;
  final Quality quality;

  /** How much the preset explains: less for a longer tail, more for each of its JSON keys. */
  private final int extent;

  Reading(Candidate candidate, List<String> wrappers, Quality quality, int extent) {
    this.candidate = candidate;
    this.wrappers = wrappers;
    this.quality = quality;
    this.extent = extent;
  }

  /** Of two that are as good, the first. */
  static @Nullable Reading better(@Nullable Reading first, @Nullable Reading second) {
    if (first == null || second == null) {
      return first != null ? first : second;
    }
    int order = first.quality.compareTo(second.quality);
    return order < 0 || (order == 0 && first.extent >= second.extent) ? first : second;
  }
}
