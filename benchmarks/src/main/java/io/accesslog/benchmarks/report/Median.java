package io.accesslog.benchmarks.report;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Picks the one JVM of several whose figures are reported. */
public final class Median {
  private Median() {}

  /** Of an even number, the faster of the middle two. */
  public static <T> T of(List<T> jvms, ToDoubleFunction<T> time) {
    List<T> sorted = jvms.stream().sorted(Comparator.comparingDouble(time)).toList();
    return sorted.get((sorted.size() - 1) / 2);
  }
}
