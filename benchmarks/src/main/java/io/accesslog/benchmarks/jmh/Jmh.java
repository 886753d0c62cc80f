package io.accesslog.benchmarks.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Option;

/** Runs JMH the same way for every suite. */
public final class Jmh {
  @Option(names = "--forks", description = "JVMs for each case; 0 runs all in this one.")
  private int forks;

  @Option(names = "--warmups", description = "Iterations thrown away in each JVM.")
  private int warmups;

  @Option(names = "--iterations", description = "Iterations measured in each JVM.")
  private int iterations;

  @Option(names = "--millis", description = "The length of an iteration.")
  private int millis = 500;

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Run the cases whose names have a match.")
  private String only = "";

  @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For the measured JVMs.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--profiler",
      paramLabel = "NAME",
      description = "A JMH profiler, such as stack; shows JMH's own output.")
  private String profiler = "";

  private final Map<String, String> shared = new TreeMap<>();

  /** Takes a suite's defaults. */
  public Jmh(int forks, int warmups, int iterations) {
    this.forks = forks;
    this.warmups = warmups;
    this.iterations = iterations;
  }

  /**
   * Measures one case of a class with one benchmark; NONE if the case, named by the values of its
   * parameters, is not asked for.
   */
  public Measurement measure(Class<?> benchmark, Map<String, String> parameters)
      throws RunnerException {
    return run(options().mode(Mode.AverageTime), benchmark, parameters);
  }

  /** Like {@link #measure}, for the very first operation in each of its JVMs. */
  public Measurement measureFirstRun(Class<?> benchmark, Map<String, String> parameters)
      throws RunnerException {
    ChainedOptionsBuilder once =
        options()
            .mode(Mode.SingleShotTime)
            .forks(Math.max(forks, 1))
            .warmupIterations(0)
            .measurementIterations(1);
    return run(once, benchmark, parameters);
  }

  /** Gives every case a parameter that is no part of its name. */
  public void shareParameter(String name, String value) {
    shared.put(name, value);
  }

  private Measurement run(
      ChainedOptionsBuilder options, Class<?> benchmark, Map<String, String> parameters)
      throws RunnerException {
    String name =
        String.join(" ", new TreeMap<>(parameters).values()).replaceAll(" +", " ").strip();
    if (!Pattern.compile(only, Pattern.CASE_INSENSITIVE).matcher(name).find()) {
      return Measurement.NONE;
    }
    System.err.println(name);
    shared.forEach(options::param);
    options.include(Pattern.quote(benchmark.getName() + "."));
    parameters.forEach(options::param);
    return Measurement.of(new Runner(options.build()).runSingle());
  }

  private ChainedOptionsBuilder options() {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(forks)
            .warmupIterations(warmups)
            .warmupTime(TimeValue.milliseconds(millis))
            .measurementIterations(iterations)
            .measurementTime(TimeValue.milliseconds(millis))
            // While a heap grows, its page faults would slow whoever allocates: the rivals.
            .jvmArgsPrepend("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch")
            .jvmArgsAppend(jvmOptions.toArray(String[]::new))
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true);
    return profiler.isEmpty()
        ? options.verbosity(VerboseMode.SILENT)
        : options.addProfiler(profiler);
  }
}
