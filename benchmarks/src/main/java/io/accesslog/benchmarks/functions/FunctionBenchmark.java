package io.accesslog.benchmarks.functions;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One call on many values. One op is one value. */
@State(Scope.Thread)
@OperationsPerInvocation(Inputs.ROWS)
public class FunctionBenchmark {
  /** Who computes the values. */
  public enum Caller {
    ROWS,
    BATCHES,
    RIVAL
  }

  @Param("unquote")
  public String call;

  @Param(Agents.GENERATED)
  public String log;

  @Param public Caller caller;

  private @Nullable RowRunner rows;
  private @Nullable BatchRunner batches;

  @Setup
  public void prepare() throws HiveException {
    Workload workload = Workload.named(call, new Agents(log));
    switch (caller) {
      case ROWS -> rows = new RowRunner(workload);
      case BATCHES -> batches = new BatchRunner(workload);
      case RIVAL -> rows = new RowRunner(workload.rival().orElseThrow());
    }
  }

  @Benchmark
  public void call(Blackhole results) throws HiveException {
    RowRunner byRows = rows;
    for (int i = 0; byRows != null && i < Inputs.ROWS; i++) {
      results.consume(byRows.evaluate(i));
    }
    for (int i = 0; batches != null && i < batches.count(); i++) {
      results.consume(batches.evaluate(i));
    }
  }
}
