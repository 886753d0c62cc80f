package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.lines.Contender.Log;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Every field of one line, by one contender. */
@State(Scope.Thread)
public class ContenderBenchmark {
  @Param public Contender contender;

  @Param("nginx_quoted")
  public String format;

  @Param("")
  public String file;

  @Param("")
  public String regex;

  private Scan scan;

  @Setup
  public void open() throws IOException, SerDeException {
    scan = contender.open(new Log(format, regex, Lines.of(format, file)));
    Lines.pack();
  }

  @Benchmark
  @OperationsPerInvocation(Lines.COUNT)
  public void read(Blackhole blackhole) throws IOException, SerDeException {
    scan.run(blackhole::consume);
  }
}
