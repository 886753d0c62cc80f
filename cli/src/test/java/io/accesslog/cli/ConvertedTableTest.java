package io.accesslog.cli;

import static io.accesslog.cli.Logs.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What convert writes, as Hive reads it through the statements of {@code ddl DIR}. */
class ConvertedTableTest {
  private static int tables;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "orc,zstd",
    "orc,lz4",
    "parquet,zstd",
    "parquet,snappy",
    "parquet,zlib",
    "parquet,lz4"
  })
  void everyValueIsTheSerDes(String kind, String codec) throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Files.copy(Logs.sample("alb"), logs.resolve("a.log"));
    String converted = convert("logs", "--to", kind, "--compression", codec);
    String raw = table("logs");
    List<String> columns =
        new ArrayList<>(TestHive.execute("SELECT * FROM " + converted).get(0).columns());
    assertThat(columns.remove("event_micros")).isEqualTo(kind.equals("orc"));

    String select = "SELECT `" + String.join("`, `", columns) + "` FROM ";
    assertThat(TestHive.query(select + converted))
        .hasSize(30)
        .isEqualTo(TestHive.query(select + raw));
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void aSelectionOfAnyTypeIsPartitioned(String kind) throws IOException {
    Files.writeString(
        folder.resolve("a.log"), GOOD + GOOD.replace("02/Mar", "03/Mar").replace("?id=7", ""));
    String select =
        "event_date, status = 200 AS b, CAST(status AS SMALLINT) AS s, CAST(0.5 AS FLOAT) AS f,"
            + " CAST(-status / 3 AS DECIMAL(20,2)) AS d, CAST(request AS VARCHAR(3)) AS v,"
            + " query_params, array(array(arg_id), split('x y', ' ')) AS a,"
            + " named_struct('p', request_path, 'q', if(arg_id IS NULL, NULL, array(1, 2))) AS n";

    String table = convert("a.log", "--to", kind, "--partition-by", "day", "--select", select);

    assertThat(TestHive.query("SELECT * FROM " + table))
        .map(row -> String.join("|", row.stream().map(String::valueOf).toList()))
        .containsExactlyInAnyOrder(
            "true|200|0.5|-66.67|GET|{\"id\":\"7\"}|[[\"7\"],[\"x\",\"y\"]]"
                + "|{\"p\":\"/a\",\"q\":[1,2]}|2026-03-02",
            "true|200|0.5|-66.67|GET|null|[[null],[\"x\",\"y\"]]"
                + "|{\"p\":\"/a\",\"q\":null}|2026-03-03");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachLineGoesToItsDayInFewFiles(boolean shuffled) throws IOException {
    int days = 40;
    List<String> lines = new ArrayList<>(List.of("- 0"));
    for (int n = 1; n < days * 300; n++) {
      lines.add(LocalDate.of(2026, 1, 1).plusDays(n / 300) + "T23:30:00-05:00 " + n);
    }
    if (shuffled) {
      Collections.shuffle(lines, new Random(7));
    }
    Files.write(folder.resolve("a.log"), lines);

    Run.piped(
        folder,
        "convert",
        "a.log",
        "--out",
        "out",
        "--partition-by",
        "day",
        "--format",
        "$time_iso8601 $bytes_sent");

    Path out = folder.resolve("out");
    assertThat(Logs.tree(out).stream().filter(name -> name.endsWith(".orc"))).hasSize(days + 1);
    assertThat(numbersIn(out.resolve("event_date=__HIVE_DEFAULT_PARTITION__"))).containsExactly(0);
    for (int day = 0; day < days; day++) {
      int first = day * 300;
      assertThat(numbersIn(out.resolve("event_date=" + LocalDate.of(2026, 1, 1).plusDays(day))))
          .isEqualTo(Stream.iterate(Math.max(first, 1), n -> n < first + 300, n -> n + 1).toList());
    }
  }

  @Test
  void aSelectionMayDefineTheDay() throws IOException {
    Files.writeString(folder.resolve("a.log"), GOOD.replace("10:00:00 +0000", "01:00:00 +0800"));
    String select = "status, to_date(event_time) AS event_date";
    String table = convert("a.log", "--partition-by", "day", "--select", select);
    assertThat(TestHive.query("SELECT * FROM " + table))
        .containsExactly(List.of("200", "2026-03-01"));
  }

  @Test
  void aFolderOfFormatVersion1IsRead() throws IOException {
    Path out = Files.createDirectory(folder.resolve("old"));
    try (InputStream part = getClass().getResourceAsStream("converted-v1.orc")) {
      Files.copy(part, out.resolve("part-00000.orc"));
    }
    assertThat(TestHive.query("SELECT event_time, request_path, status FROM " + table("old")))
        .containsExactly(List.of("2026-03-02 10:00:00", "/a", "200"));
  }

  @Test
  void anAncientDayKeepsItsNumber() throws IOException {
    Files.writeString(folder.resolve("a.log"), GOOD.replace("2026", "1001"));
    assertThat(TestHive.query("SELECT event_time, event_date FROM " + convert("a.log")))
        .containsExactly(List.of("1001-03-02 10:00:00", "1001-03-02"));
  }

  private static List<Integer> numbersIn(Path partition) throws IOException {
    return OrcContents.of(partition).rows().stream()
        .map(row -> Integer.valueOf(row.split(", ", -1)[1]))
        .sorted()
        .toList();
  }

  private String convert(String... options) throws IOException {
    Run run =
        Run.piped(
            folder,
            Stream.concat(Stream.of("convert", "--out", "out"), Stream.of(options))
                .toArray(String[]::new));
    assertThat(run.exitCode()).as(run.err()).isZero();
    return table("out");
  }

  private String table(String path) throws IOException {
    String name = newName();
    TestHive.execute(Run.piped(folder, "ddl", path, "--table", name).out());
    return name;
  }

  private static String newName() {
    return "converted_" + tables++;
  }
}
