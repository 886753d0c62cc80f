package io.accesslog.cli.recipes;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.accesslog.cli.TestHive;
import io.accesslog.cli.hive.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the scripts in {@code sql/}. */
final class Recipes {
  private Recipes() {}

  /** Variables are given as name, value, name, value. */
  static List<Result> run(String name, String... variables) throws IOException {
    for (int i = 0; i < variables.length; i += 2) {
      TestHive.hive().define(variables[i], variables[i + 1]);
    }
    return TestHive.executeAsUser(
        Files.readString(TestHive.root().resolve("sql/" + name + ".sql")));
  }

  static void readSample(String preset) throws IOException {
    run("access", "log", "samples/" + preset + ".log", "format", preset);
  }

  /** Rows of a value and its count, the most common first. */
  static List<List<String>> ranking(Stream<String> values, int limit) {
    return values.collect(groupingBy(value -> value, counting())).entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(limit)
        .map(entry -> List.of(entry.getKey(), entry.getValue().toString()))
        .toList();
  }

  static List<List<String>> firstColumns(Result result, int count) {
    return result.rows().stream().map(row -> row.subList(0, count)).toList();
  }
}
