package io.accesslog.benchmarks.functions;

import io.accesslog.benchmarks.lines.Mode;
import io.accesslog.benchmarks.lines.SmallTableBenchmark;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Starting a call, as each task does, and giving it a few values. */
@State(Scope.Thread)
public class SmallCallBenchmark {
  @Param("unquote")
  public String call;

  @Param public Mode mode;

  private Workload workload;

  @Setup
  public void prepare() {
    workload = Workload.named(call).first(SmallTableBenchmark.LINES);
  }

  @Benchmark
  public void call(Blackhole results) throws HiveException {
    if (mode == Mode.BATCHES) {
      results.consume(new BatchRunner(workload).evaluate(0));
      return;
    }
    RowRunner runner = new RowRunner(workload);
    for (int row = 0; row < workload.rows(); row++) {
      results.consume(runner.evaluate(row));
    }
  }
}
