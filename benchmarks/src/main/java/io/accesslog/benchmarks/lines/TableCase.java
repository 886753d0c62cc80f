package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.generator.LogStyle;
import java.util.List;
import java.util.Properties;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;

/** A table and the lines that it reads, for the suites that take every preset and feature. */
public record TableCase(String name, Properties table, IntFunction<List<Text>> lines) {
  /** Each preset with no column list, and then each feature. */
  public static List<TableCase> all() {
    return Stream.concat(
            Stream.of(LogStyle.values()).map(TableCase::of),
            Stream.of(Feature.values()).map(TableCase::of))
        .toList();
  }

  public static TableCase named(String name) {
    return all().stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }

  private static TableCase of(LogStyle style) {
    Properties columns = Tables.typed(Tables.naturalColumns(style.preset()));
    return new TableCase(
        style.preset(),
        Tables.with(columns, "log.format", style.preset()),
        count -> Lines.generated(style, count));
  }

  private static TableCase of(Feature feature) {
    return new TableCase(feature.label, feature.table(), feature::lines);
  }
}
