package io.accesslog.engines;

import static io.accesslog.engines.EngineUnderTest.accesslog;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Engines outside UTC read what convert wrote, through the statements that ddl prints. */
class ConvertedIT {
  private static final String ZONE = "Asia/Shanghai";
  private static final String FORMAT = "$time_iso8601 $status $request_uri";
  private static final String LOG =
      """
      2026-03-14T23:59:59.250-05:00 200 /a?x=1
      2026-03-15T00:00:01+08:00 404 /b
      2026-03-15T12:00:00+00:00 500 /c
      """;

  private static final List<String> ROWS =
      List.of(
          row("2026-03-15T04:59:59.250Z", "2026-03-14\t200\t/a"),
          row("2026-03-14T16:00:01Z", "2026-03-15\t404\t/b"),
          row("2026-03-15T12:00:00Z", "2026-03-15\t500\t/c"));

  @TempDir static Path folder;
  private static EngineProcess engine;
  private static boolean isSpark;
  private static Path logs;

  @BeforeAll
  static void start() throws IOException {
    isSpark = EngineUnderTest.assumeOneOf("hive-4.1", "spark-3.5").name().startsWith("spark");
    logs = Files.createDirectory(folder.resolve("logs"));
    Files.writeString(logs.resolve("access.log"), LOG);
    engine = EngineUnderTest.start(Install.CLASS_PATH, folder, "-Duser.timezone=" + ZONE);
  }

  @AfterAll
  static void stop() {
    if (engine != null) {
      engine.close();
    }
  }

  @Test
  void orcHasTheSerDesInstants() throws IOException {
    run(accesslog("ddl", logs.toString(), "--format", FORMAT, "--table", "logged"));
    convert("plain");

    assertThat(rows("logged", micros("event_time"))).isEqualTo(ROWS);
    assertThat(rows("plain", "event_micros")).isEqualTo(ROWS);
    String documented = isSpark ? "timestamp_micros(event_micros)" : "event_time";
    assertThat(rows("plain", micros(documented))).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void partitionsAreFoundAndPruned(String kind) throws IOException {
    String table = "days_" + kind;
    Path out = convert(table, "--to", kind, "--partition-by", "day");
    // Hive shows a Parquet instant on the JVM's clock.
    String instant = isSpark ? "event_time" : "to_utc_timestamp(event_time, '" + ZONE + "')";

    assertThat(rows(table, kind.equals("orc") ? "event_micros" : micros(instant))).isEqualTo(ROWS);

    try (Stream<Path> files = Files.list(out.resolve("event_date=2026-03-14"))) {
      Files.writeString(files.findAny().orElseThrow(), "A query that opens this file fails.");
    }
    String query = "SELECT count(*), sum(status) FROM " + table;
    assertThat(engine.run(query + " WHERE event_date = DATE '2026-03-15'"))
        .containsExactly("2\t904");
    assertThat(engine.attempt(query).error()).isNotNull();
  }

  private static Path convert(String table, String... options) throws IOException {
    String out = folder.resolve(table).toString();
    accesslog(
        Stream.concat(
                Stream.of("convert", logs.toString(), "--format", FORMAT, "--out", out),
                Stream.of(options))
            .toArray(String[]::new));
    run(accesslog("ddl", out, "--table", table));
    return Path.of(out);
  }

  private static void run(String script) {
    Stream.of(script.strip().split(";\n?")).forEach(engine::run);
  }

  private static List<String> rows(String table, String micros) {
    return engine.run(
        "SELECT %s, event_date, status, request_path FROM %s ORDER BY status"
            .formatted(micros, table));
  }

  /** Hive's TIMESTAMP is a reading of the clock in UTC, so no zone takes part in a difference. */
  private static String micros(String time) {
    String onHive =
        "CAST((CAST(datediff(T, '1970-01-01') AS BIGINT) * 86400 + hour(T) * 3600 + minute(T) * 60"
            + " + CAST(substr(CAST(T AS STRING), 18) AS DECIMAL(8,6))) * 1000000 AS BIGINT)";
    return (isSpark ? "unix_micros(T)" : onHive).replaceAll("\\bT\\b", time);
  }

  private static String row(String instant, String rest) {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.parse(instant)) + "\t" + rest;
  }
}
