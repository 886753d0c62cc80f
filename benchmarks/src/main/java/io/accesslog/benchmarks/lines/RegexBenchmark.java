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

/** Every column of one line of a RegexSerDe table, read by its regex. */
@State(Scope.Thread)
public class RegexBenchmark {
  @Param public Contender contender;

  @Param("tutorial")
  public String table;

  private Scan scan;

  @Setup
  public void open() throws IOException, SerDeException {
    scan = RegexTable.named(table).open(contender);
    Lines.pack();
  }

  @Benchmark
  @OperationsPerInvocation(Lines.COUNT)
  public void read(Blackhole blackhole) throws IOException, SerDeException {
    scan.run(blackhole::consume);
  }
}
