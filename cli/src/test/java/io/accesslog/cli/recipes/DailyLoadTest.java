package io.accesslog.cli.recipes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.accesslog.cli.TestHive;
import io.accesslog.cli.hive.HiveFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DailyLoadTest {
  @TempDir Path logs;

  @Test
  void lateLinesAreAddedAndNothingIsDoubledOrLost() throws IOException {
    deliver("2026-03-02", "a.log", "# rotated\n" + day("02") + "\ncut off\n");
    deliver("2026-03-03", "a.log", day("03"));
    load("2026-03-02");
    load("2026-03-03");

    deliver("2026-03-03", "late.log", day("02").lines().findFirst().orElseThrow() + "\nalso cut\n");
    load("2026-03-03");

    assertThat(TestHive.query("SELECT event_date, count(*) FROM daily GROUP BY event_date"))
        .containsExactlyInAnyOrder(
            List.of("2026-03-02", Long.toString(day("02").lines().count() + 1)),
            List.of("2026-03-03", Long.toString(day("03").lines().count())));
    assertThat(TestHive.query("SELECT log_day, bad_line FROM daily_quarantine"))
        .containsExactly(List.of("2026-03-02", "cut off"), List.of("2026-03-03", "also cut"));
  }

  @Test
  void aRerunFollowsTheFolderAndAFailedOneChangesNothing() throws IOException {
    String rows = "SELECT event_date, count(*) FROM daily WHERE log_day = 'd' GROUP BY event_date";
    List<String> third = List.of("2026-03-03", Long.toString(day("03").lines().count()));
    deliver("d", "a.log", day("02"));
    load("d");
    logs = logs.resolve("moved here");
    deliver("d", "a.log", day("03"));

    load("d");
    assertThat(TestHive.query(rows)).containsExactly(third);

    assertThatThrownBy(() -> load("typo")).hasMessageContaining("typo");
    assertThat(logs.resolve("typo")).doesNotExist();
    deliver("d", "b.log.gz", "not gzip");
    assertThatThrownBy(() -> load("d")).isInstanceOf(HiveFailure.class);
    assertThat(TestHive.query(rows)).containsExactly(third);
  }

  @AfterEach
  void dropTables() {
    TestHive.execute("DROP TABLE daily; DROP TABLE daily_raw; DROP TABLE daily_quarantine");
  }

  private static String day(String dayOfMonth) throws IOException {
    List<String> lines = Files.readAllLines(TestHive.root().resolve("samples/combined.log"));
    lines.removeIf(line -> !line.contains("[" + dayOfMonth + "/Mar/2026"));
    return String.join("\n", lines) + "\n";
  }

  private void deliver(String day, String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(logs.resolve(day)).resolve(name), text);
  }

  private void load(String day) throws IOException {
    Recipes.run("daily-load", "logs", logs.toString(), "day", day);
  }
}
