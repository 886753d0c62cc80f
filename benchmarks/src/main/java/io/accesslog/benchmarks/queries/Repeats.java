package io.accesslog.benchmarks.queries;

import java.io.IOException;
import org.openjdk.jmh.util.ListStatistics;
import picocli.CommandLine.Option;

/** Repeats a short job for its median time. A long one evens out its own noise. */
final class Repeats {
  @Option(names = "--runs", description = "The most runs of one query.")
  private int runs = 3;

  @Option(
      names = "--patience",
      description = "Seconds spent on a query after which it is not run again.")
  private double patience;

  interface Job {
    double seconds() throws IOException;
  }

  Repeats(double patience) {
    this.patience = patience;
  }

  double median(Job job) throws IOException {
    ListStatistics times = new ListStatistics();
    do {
      times.addValue(job.seconds());
    } while (times.getN() < runs && times.getSum() < patience);
    return times.getPercentile(50);
  }
}
