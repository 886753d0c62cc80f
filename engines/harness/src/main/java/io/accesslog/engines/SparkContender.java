package io.accesslog.engines;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A way to read an nginx_quoted log on Spark, as a view of the same four typed columns. */
enum SparkContender {
  SERDE("AccessLogSerDe"),
  INPUT_FORMAT("AccessLogSerDe on AccessLogInputFormat"),
  TUTORIAL("RegexSerDe, the tutorial's regex"),
  TUNED("RegexSerDe, a tuned regex"),
  EXTRACT("`regexp_extract` over `text`, the tuned regex");

  /** What the rivals are given. */
  record Regexes(String tutorial, String tuned) {}

  private final String title;

  SparkContender(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  void createView(Session spark, Path logs, Regexes regexes) {
    String table = name() + "_raw";
    String definition =
        switch (this) {
          case SERDE -> ours("TEXTFILE");
          case INPUT_FORMAT -> ours(Engine.INPUT_FORMAT);
          case TUTORIAL -> regexSerDe(regexes.tutorial());
          case TUNED -> regexSerDe(regexes.tuned());
          case EXTRACT -> "(value STRING) USING text";
        };
    String columns =
        switch (this) {
          case SERDE, INPUT_FORMAT -> "remote_addr, time_local, status, body_bytes_sent";
          case TUTORIAL -> typed(group -> "trim(BOTH '\"' FROM c" + group + ")");
          case TUNED -> typed(group -> "c" + group);
          case EXTRACT ->
              typed(group -> "regexp_extract(value, '^" + regexes.tuned() + "', " + group + ")");
        };
    spark.run("CREATE TABLE %s %s LOCATION '%s'".formatted(table, definition, logs.toUri()));
    spark.run("CREATE TEMPORARY VIEW %s AS SELECT %s FROM %s".formatted(this, columns, table));
  }

  private static String ours(String storage) {
    return "ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'"
        + " WITH SERDEPROPERTIES ('log.format' = 'nginx_quoted') STORED AS "
        + storage;
  }

  private static String regexSerDe(String regex) {
    return IntStream.rangeClosed(1, 11)
            .mapToObj(i -> "c" + i + " STRING")
            .collect(joining(", ", "(", ")"))
        + " ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'"
        + " WITH SERDEPROPERTIES ('input.regex' = '%s') STORED AS TEXTFILE".formatted(regex);
  }

  private static String typed(IntFunction<String> group) {
    return "%s AS remote_addr, %s AS time_local, int(%s) AS status, bigint(%s) AS body_bytes_sent"
        .formatted(group.apply(1), group.apply(3), group.apply(5), group.apply(6));
  }
}
