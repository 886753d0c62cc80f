package io.accesslog.benchmarks.functions;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Every function by rows, the hot ones by batches too, and their rivals. One op is one value. */
@OperationsPerInvocation(Inputs.ROWS)
public class FunctionBenchmark {
  @Benchmark
  public void rows(Rows state, Blackhole results) throws HiveException {
    for (int i = 0; i < Inputs.ROWS; i++) {
      results.consume(state.runner.evaluate(i));
    }
  }

  @Benchmark
  public void batches(Batches state, Blackhole results) throws HiveException {
    for (int i = 0; i < BatchRunner.BATCHES; i++) {
      results.consume(state.runner.evaluate(i));
    }
  }

  @Benchmark
  public void tutorial(Tutorial state, Blackhole results) throws HiveException {
    for (int i = 0; i < Inputs.ROWS; i++) {
      results.consume(state.runner.evaluate(i));
    }
  }

  @Benchmark
  public void builtin(Builtin state, Blackhole results) throws HiveException {
    for (int i = 0; i < Inputs.ROWS; i++) {
      results.consume(state.runner.evaluate(i));
    }
  }

  @State(Scope.Thread)
  public static class Rows {
    @Param({
      "unquote",
      "log_time in order",
      "log_time shuffled",
      "log_time_format in order",
      "log_time_format shuffled",
      "ip_prefix",
      "ip_mask",
      "ip_in 3 CIDRs",
      "ip_in 10000 CIDRs",
      "ip_to_long",
      "ip_normalize",
      "ip_kind",
      "long_to_ip",
      "client_ip",
      "ip_lookup known clients",
      "ip_lookup new clients",
      "prefix_lookup",
      "uri_decode",
      "uri_param",
      "uri_route"
    })
    public String call;

    RowRunner runner;

    @Setup
    public void prepare() throws HiveException {
      runner = new RowRunner(Workload.named(call));
    }
  }

  @State(Scope.Thread)
  public static class Batches {
    @Param({
      "unquote",
      "log_time in order",
      "log_time shuffled",
      "log_time_format in order",
      "log_time_format shuffled",
      "ip_prefix",
      "ip_mask",
      "ip_in 3 CIDRs",
      "ip_in 10000 CIDRs",
      "ip_to_long"
    })
    public String call;

    BatchRunner runner;

    @Setup
    public void prepare() throws HiveException {
      runner = new BatchRunner(Workload.named(call));
    }
  }

  @State(Scope.Thread)
  public static class Tutorial {
    @Param({"unquote", "log_time_format in order", "log_time_format shuffled", "ip_prefix"})
    public String call;

    RowRunner runner;

    @Setup
    public void prepare() throws HiveException {
      runner = new RowRunner(Workload.named(call).withTutorialFunction());
    }
  }

  @State(Scope.Thread)
  public static class Builtin {
    @Param({"log_time in order", "log_time shuffled"})
    public String call;

    RowRunner runner;

    @Setup
    public void prepare() throws HiveException {
      runner = new RowRunner(Workload.named(call).withUnixTimestamp());
    }
  }
}
