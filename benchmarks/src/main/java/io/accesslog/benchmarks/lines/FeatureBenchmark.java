package io.accesslog.benchmarks.lines;

import java.io.IOException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One feature on one line. */
@State(Scope.Thread)
public class FeatureBenchmark {
  @Param public Feature feature;
  @Param public Mode mode;

  private Scan scan;

  @Setup
  public void open() throws IOException, SerDeException {
    scan = mode.open(feature.table(), feature.lines(Lines.COUNT));
    Lines.pack();
  }

  @Benchmark
  @OperationsPerInvocation(Lines.COUNT)
  public void read(Blackhole blackhole) throws IOException, SerDeException {
    scan.run(blackhole::consume);
  }
}
