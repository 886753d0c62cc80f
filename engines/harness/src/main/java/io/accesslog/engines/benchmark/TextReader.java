package io.accesslog.engines.benchmark;

import static java.util.stream.Collectors.joining;

import io.accesslog.engines.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A way to read an nginx_quoted log on Spark, as a view with its fields' names and types. */
enum TextReader {
  SOURCE("the `accesslog` source"),
  SERDE("AccessLogSerDe"),
  CSV("Spark's CSV reader"),
  EXTRACT("`regexp_extract` over `text`, a tuned regex"),
  TUTORIAL("RegexSerDe, the tutorial's regex");

  /** What the rivals are given. */
  record Regexes(String tutorial, String tuned) {}

  static final List<String> FIELDS =
      List.of(
          "remote_addr",
          "remote_user",
          "time_local",
          "request",
          "status",
          "body_bytes_sent",
          "request_body",
          "http_referer",
          "http_user_agent",
          "http_x_forwarded_for",
          "host");

  final String title;

  TextReader(String title) {
    this.title = title;
  }

  /** Gives the view's name. */
  String createView(Session spark, Path logs, Regexes regexes) {
    String view = name() + "_" + logs.getFileName();
    String definition =
        switch (this) {
          case SOURCE -> "USING accesslog OPTIONS (`log.format` 'nginx_quoted')";
          case SERDE ->
              "ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'"
                  + " WITH SERDEPROPERTIES ('log.format' = 'nginx_quoted') STORED AS TEXTFILE";
          case CSV ->
              "(%s) USING csv OPTIONS (sep ' ', nullValue '-')"
                  .formatted(each(i -> FIELDS.get(i) + " " + type(i)));
          case EXTRACT -> "(value STRING) USING text";
          case TUTORIAL -> regexSerDe(regexes.tutorial());
        };
    String columns =
        switch (this) {
          case SOURCE, SERDE, CSV -> "*";
          case EXTRACT ->
              typed(i -> "regexp_extract(value, '^" + regexes.tuned() + "', " + (i + 1) + ")");
          case TUTORIAL -> typed(i -> "trim(BOTH '\"' FROM c" + i + ")");
        };
    spark.run("CREATE TABLE %s_raw %s LOCATION '%s'".formatted(view, definition, logs.toUri()));
    spark.run("CREATE TEMPORARY VIEW %s AS SELECT %s FROM %s_raw".formatted(view, columns, view));
    return view;
  }

  private static String regexSerDe(String regex) {
    return ("(%s) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'"
            + " WITH SERDEPROPERTIES ('input.regex' = '%s') STORED AS TEXTFILE")
        .formatted(each(i -> "c" + i + " STRING"), regex);
  }

  private static String typed(IntFunction<String> text) {
    return each(i -> "CAST(%s AS %s) AS %s".formatted(text.apply(i), type(i), FIELDS.get(i)));
  }

  private static String type(int field) {
    return switch (FIELDS.get(field)) {
      case "status" -> "INT";
      case "body_bytes_sent" -> "BIGINT";
      default -> "STRING";
    };
  }

  private static String each(IntFunction<String> field) {
    return IntStream.range(0, FIELDS.size()).mapToObj(field).collect(joining(", "));
  }
}
