package io.accesslog.benchmarks.queries;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fingerprint of a bag of rows, whatever their order. */
final class Digest {
  private long sum;

  void add(List<@Nullable String> row, long times) {
    // Mixed first, or values could swap rows unseen.
    long mixed = (row.hashCode() + 1L) * 0x9E3779B97F4A7C15L;
    sum += times * (mixed ^ (mixed >>> 29));
  }

  long value() {
    return sum;
  }
}
