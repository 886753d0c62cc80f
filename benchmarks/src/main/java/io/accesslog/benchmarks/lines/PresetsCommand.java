package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.Project;
import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.jmh.Jmh;
import io.accesslog.benchmarks.jmh.Measurement;
import io.accesslog.benchmarks.report.Results;
import io.accesslog.benchmarks.report.Table;
import io.accesslog.benchmarks.rivals.Regexes;
import io.accesslog.core.format.Presets;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A row for each preset. */
@Command(name = "presets", description = "Each preset, beside RegexSerDe if it has a tuned regex.")
public final class PresetsCommand implements Callable<Integer> {
  @Mixin private final Jmh jmh = new Jmh(3, 5, 1);
  @Mixin private final Results results = new Results();

  @Override
  public Integer call() throws IOException, RunnerException {
    Table table =
        new Table(
            "Every field as STRING, in ns per line; RegexSerDe has a tuned regex. "
                + Results.machine(),
            "preset",
            "fields",
            "RegexSerDe",
            "rows",
            "bytes allocated",
            "speed-up",
            "batches",
            "speed-up, batches");
    for (String preset : Presets.names()) {
      boolean hasRival = Regexes.tuned(preset).isPresent();
      double regex = (hasRival ? measure(preset, Contender.TUNED_REGEX) : Measurement.NONE).nanos();
      Measurement rows = measure(preset, Contender.ROWS);
      double batches = measure(preset, Contender.BATCHES).nanos();
      if (!rows.equals(Measurement.NONE)) {
        table.add(
            preset,
            Tables.fields(preset).size(),
            regex,
            rows.nanos(),
            rows.bytes(),
            regex / rows.nanos(),
            batches,
            regex / batches);
      }
    }
    results.publish("presets", table);
    return 0;
  }

  private Measurement measure(String preset, Contender contender) throws RunnerException {
    // Without a generator, the sample is repeated.
    boolean generated =
        Stream.of(LogStyle.values()).anyMatch(style -> style.preset().equals(preset));
    String file = generated ? "" : Project.resolve("samples/" + preset + ".log").toString();
    return jmh.measure(
        ContenderBenchmark.class,
        Map.of("format", preset, "contender", contender.name(), "file", file));
  }
}
