package io.accesslog.cli.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.accesslog.cli.TestHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedHiveTest {
  @BeforeAll
  static void createTable() {
    TestHive.execute(
        """
        CREATE TABLE awkward STORED AS ORC AS
        SELECT 'a\\tb\\nc\\rd\\001e\\002\\000\\\\n\\\\' AS controls, '\\\\N' AS marker, 'NULL' AS word,
          '' AS nothing, CAST(NULL AS STRING) AS missing, unhex('00FF0A') AS bytes,
          array('x\\002y', '中') AS items
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"more", "none"})
  void valuesSurviveFetchTasksAndResultFiles(String conversion) {
    try (var restore = TestHive.set("hive.fetch.task.conversion", conversion)) {
      assertThat(TestHive.query("SELECT * FROM awkward"))
          .containsExactly(
              Arrays.asList(
                  "a\tb\nc\rd\1e\2\0\\n\\",
                  "\\N",
                  "NULL",
                  "",
                  null,
                  "00FF0A",
                  "[\"x\\u0002y\",\"中\"]"));
    }
  }

  @Test
  void namesColumnsAndShuffles() {
    Result result =
        TestHive.hive().execute("SELECT word, count(*) AS n FROM awkward GROUP BY word");
    assertThat(result).isEqualTo(new Result(List.of("word", "n"), List.of(List.of("NULL", "1"))));
  }

  @Test
  void onlyStatementsWithAnAnswerGiveAResult() {
    List<Result> results =
        TestHive.execute(
            """
            SET some.key=1; SET some.key; CREATE TABLE copied (word STRING);
            INSERT INTO copied SELECT word FROM awkward; DESCRIBE copied; EXPLAIN SELECT 1;
            DROP TABLE copied
            """);
    assertThat(results).hasSize(3);
    assertThat(results.get(0).rows()).containsExactly(List.of("some.key=1"));
    assertThat(results.get(1).rows().get(0).get(0)).startsWith("word");
    assertThat(results.get(2).rows()).contains(List.of("  Fetch Operator"));
  }

  @Test
  void rowsWrittenToAFolderWithGlobCharactersOrAColonAreKept(@TempDir Path folder) {
    TestHive.execute(
        "CREATE TABLE globbed LOCATION '"
            + folder
            + "/a[1]{b}10:00/t' AS SELECT word FROM awkward");
    assertThat(TestHive.query("SELECT count(word) FROM globbed")).containsExactly(List.of("1"));
  }

  @Test
  void aPatternStillFindsFiles(@TempDir Path folder) throws IOException {
    for (String name : List.of("a/1.log", "b/2.log", "b/3.txt", "c/4.log")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), name);
    }
    TestHive.execute(
        "CREATE TABLE by_pattern (name STRING); LOAD DATA LOCAL INPATH '"
            + folder
            + "/{a,b}/*.log' INTO TABLE by_pattern");

    assertThat(TestHive.query("SELECT * FROM by_pattern"))
        .containsExactlyInAnyOrder(List.of("a/1.log"), List.of("b/2.log"));
    assertThatThrownBy(
            () ->
                TestHive.execute(
                    "LOAD DATA LOCAL INPATH '" + folder + "/none' INTO TABLE by_pattern"))
        .hasMessageContaining("No files matching");
    TestHive.execute("dfs -mkdir " + folder + "/new");
    assertThat(folder.resolve("new")).isDirectory();
  }

  @Test
  @Timeout(120)
  void aCancelledJobEndsAndTheNextStatementRuns() {
    String slow =
        "SELECT max(reflect('java.lang.Thread', 'sleep', bigint(9000000 + length(word)))) FROM awkward";
    EmbeddedHive hive = TestHive.hive();
    Executor soon = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    assertThatThrownBy(() -> hive.execute(slow, row -> {}, plan -> soon.execute(hive::cancel)))
        .isInstanceOf(HiveFailure.class);

    assertThat(TestHive.query("SELECT count(word) FROM awkward")).containsExactly(List.of("1"));
  }

  @Test
  void aFailedTaskGivesItsReason() {
    try (var restore = TestHive.set("hive.fetch.task.conversion", "none")) {
      assertThatThrownBy(() -> TestHive.query("SELECT assert_true(word = 'x') FROM awkward"))
          .isInstanceOf(HiveFailure.class)
          .hasMessageContaining("assertion failed");
    }
  }
}
