package io.accesslog.benchmarks.lines;

import java.io.IOException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Opening a reader for a small file, as each split and partition does, and reading the file. */
@State(Scope.Thread)
public class SmallTableBenchmark {
  public static final int LINES = 100;

  @Param("combined")
  public String table;

  @Param public Mode mode;

  private Scan scan;

  @Setup
  public void prepare() throws IOException {
    TableCase chosen = TableCase.named(table);
    scan = mode.openForEachRun(chosen.table(), chosen.lines().apply(LINES));
  }

  @Benchmark
  public void read(Blackhole blackhole) throws IOException, SerDeException {
    scan.run(blackhole::consume);
  }
}
