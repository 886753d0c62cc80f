package io.accesslog.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Spark page and the functions, in a session with the extension and no metastore. */
class SparkWithoutHiveIT {
  /** By name, as this JVM has no Spark to load it with. */
  private static final String TWINS_CLASS = "io.accesslog.engines.SparkPageTwins";

  /** A method of {@link SparkPageTwins}, the page's code for it but for spaces, and its rows. */
  private record Twin(String method, String python, List<String> rows) {}

  private static final List<Twin> TWINS =
      List.of(
          new Twin(
              "opening",
              """
          logs = spark.read.format("accesslog").load("/logs/nginx")
          errors = logs.where("status >= 400").groupBy("request_path", "status").count()
          errors.show()""",
              List.of("NULL\t400\t1", "/about\t404\t1")),
          new Twin(
              "withSchema",
              """
          logs = (spark.read.format("accesslog").option("log.format", "combined")
            .schema("event_time TIMESTAMP, status INT, arg_q STRING, parse_error STRING")
            .load("/logs/nginx/access.log*"))
          logs.select("status", "arg_q", "_metadata.file_path").show()""",
              List.of(
                  "200\tcafé\tfile:/logs/nginx/access.log",
                  "302\tNULL\tfile:/logs/nginx/access.log",
                  "400\tNULL\tfile:/logs/nginx/access.log",
                  "404\tNULL\tfile:/logs/nginx/access.log")),
          new Twin(
              "stream",
              """
          stream = spark.readStream.format("accesslog").option("log.format", "combined")
            .load("/logs/nginx")
          query = (stream.where("parse_error IS NULL").writeStream.format("parquet")
            .option("checkpointLocation", "/lake/checkpoint").trigger(availableNow=True)
            .start("/lake/access"))
          query.awaitTermination()""",
              List.of("4\t726")));

  @TempDir private static Path scratch;
  private static Engine engine;
  private static Path logs;
  private static EngineProcess spark;

  @BeforeAll
  static void start() throws IOException {
    engine = EngineUnderTest.assumeOneOf("spark");
    logs = Logs.layOut(engine.project().resolve("engines/suite/logs"), scratch.resolve("suite"));
    spark =
        EngineUnderTest.start(
            Install.CLASS_PATH,
            scratch,
            "-Dspark.sql.catalogImplementation=in-memory",
            Engine.EXTENSION);
  }

  @AfterAll
  static void stop() {
    if (spark != null) {
      spark.close();
    }
  }

  @Test
  void thePagesSqlGivesWhatItShows() throws IOException {
    String sql = String.join("\n", blocks("sql")).replace("/logs/", newRoot() + "/logs/");
    List<Step> steps = new Script(Map.of(), engine.displayZone()).parse("spark.md", sql);
    assertThat(steps).anyMatch(step -> !step.rows().isEmpty());
    steps.forEach(step -> step.check(spark, engine.name()));
  }

  @Test
  void eachOfThePagesCallsHasATwinThatWorks() throws IOException {
    assertThat(blocks("python").stream().map(SparkWithoutHiveIT::squeeze))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            TWINS.stream().map(twin -> squeeze(twin.python())).toList());
    Path root = newRoot();
    for (Twin twin : TWINS) {
      assertThat(run(twin.method(), root))
          .as(twin.method())
          .containsExactlyInAnyOrderElementsOf(twin.rows());
    }

    // A stream goes on from its checkpoint, and takes only the new file.
    Logs.writeNumbered(root.resolve("logs/nginx/later.log"), 3);
    assertThat(run("stream", root)).containsExactly("7\t732");
  }

  @Test
  void everyListedFunctionIsThere() {
    List<String> names =
        new Script(Map.of(), engine.displayZone())
            .read(engine.project().resolve("sql/functions.sql")).stream()
                .map(step -> step.sql().split(" ", 5)[3])
                .toList();
    assertThat(names).contains("ip_prefix");
    for (String name : names) {
      assertThat(spark.run("DESCRIBE FUNCTION " + name).toString()).contains("io.accesslog.udf.");
    }
  }

  /** The suite's own script, with Spark's CSV reader for Hive's text tables. */
  @TestFactory
  Stream<DynamicTest> theFunctionsGiveWhatTheyDoOnHive() throws IOException {
    String sql =
        Files.readString(engine.project().resolve("engines/suite/functions.sql"))
            .replace(
                "ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' STORED AS TEXTFILE",
                "USING csv OPTIONS (sep '|', quote '', nullValue '\\\\N')");
    Map<String, String> places =
        Map.of("logs", "file://" + logs, "project", "file://" + engine.project());
    return new Script(places, engine.displayZone())
        .parse("functions.sql", sql).stream()
            .filter(step -> step.appliesTo(List.of("spark", engine.name())))
            .map(step -> dynamicTest(step.place(), () -> step.check(spark, engine.name())));
  }

  private static List<String> run(String twin, Path root) {
    return spark.run("JAVA %s %s %s".formatted(TWINS_CLASS, twin, root)).stream()
        .map(row -> row.replaceFirst("/*" + Pattern.quote(root.toString()), ""))
        .toList();
  }

  private static Path newRoot() throws IOException {
    Path root = Files.createTempDirectory(scratch, "root");
    Path folder = Files.createDirectories(root.resolve("logs/nginx"));
    Files.copy(logs.resolve("combined/access.log"), folder.resolve("access.log"));
    return root;
  }

  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(engine.project().resolve("docs/spark.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private static String squeeze(String code) {
    return code.replaceAll("\\s", "");
  }
}
