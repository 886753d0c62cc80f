package io.accesslog.cli.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.accesslog.cli.TestHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskIsolationTest {
  @TempDir Path folder;

  @Test
  void parallelTasksKeepTheirOwnRowsAndPartitions() throws IOException {
    List<List<String>> expected = new ArrayList<>();
    for (int part = 1; part <= 6; part++) {
      Path partition = Files.createDirectory(folder.resolve("part=" + part));
      Files.writeString(partition.resolve("data"), (part + "\n").repeat(100_000));
      expected.add(List.of("" + part, "" + part, "100000"));
    }
    TestHive.execute(
        """
        CREATE EXTERNAL TABLE in_parallel (n INT) PARTITIONED BY (part INT) LOCATION '%s';
        MSCK REPAIR TABLE in_parallel
        """
            .formatted(folder));

    try (var restore = TestHive.set("tez.grouping.split-count", "6")) {
      assertThat(TestHive.query("SELECT part, n, count(*) FROM in_parallel GROUP BY part, n"))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void aReadErrorDoesNotEmptyTheNextQuery() throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.gz"), "not gzip");
    Files.writeString(folder.resolve("data"), "7\n");
    TestHive.execute(
        "CREATE TEMPORARY EXTERNAL TABLE after_error (n INT) LOCATION '" + folder + "'");
    assertThatThrownBy(() -> TestHive.query("SELECT max(n) FROM after_error"))
        .isInstanceOf(HiveFailure.class);

    Files.delete(broken);

    assertThat(TestHive.query("SELECT max(n) FROM after_error")).containsExactly(List.of("7"));
  }
}
