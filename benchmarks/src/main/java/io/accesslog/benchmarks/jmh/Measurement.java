package io.accesslog.benchmarks.jmh;

import static java.util.Objects.requireNonNull;

import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.util.Statistics;

/**
 * What one operation costs.
 *
 * @param nanos the median over all iterations of all forks
 * @param fastest the best of those iterations
 * @param bytes allocated, by JMH's gc profiler
 */
public record Measurement(double nanos, double fastest, double bytes) {
  /** Stands for a case that was not run, and leaves its ratios empty. */
  public static final Measurement NONE = new Measurement(Double.NaN, Double.NaN, Double.NaN);

  static Measurement of(RunResult result) {
    Statistics times = result.getPrimaryResult().getStatistics();
    return new Measurement(
        times.getPercentile(50),
        times.getMin(),
        requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getStatistics()
            .getPercentile(50));
  }
}
