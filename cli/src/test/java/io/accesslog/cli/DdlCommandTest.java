package io.accesslog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DdlCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("io.accesslog.cli.CheckCommandTest#presets")
  void theStatementReadsTheSample(String preset) throws IOException {
    Files.copy(Logs.sample(preset), folder.resolve("a.log"));

    TestHive.execute(Run.piped(folder, "ddl", ".", "--table", "default.ddl_" + preset).out());

    assertThat(
            TestHive.query(
                "SELECT event_time FROM ddl_" + preset + " WHERE parse_error IS NULL LIMIT 1"))
        .singleElement()
        .satisfies(row -> assertThat(row.get(0)).matches("2026-03-0[12] \\d\\d:07:24.*"));
  }

  @Test
  void usersTextStaysText() throws IOException {
    String odd = "日志 'a\",b;${x}[1]";
    Files.writeString(
        Files.createDirectory(folder.resolve(odd)).resolve("a.log"), "192.0.2.1;'态\\\t200\n");
    TestHive.hive().define("x", "replaced");
    TestHive.hive().define("status", "replaced");

    String ddl =
        Run.piped(
                folder,
                "ddl",
                odd,
                "--table",
                "ddl_odd",
                "--format",
                "$remote_addr;'态\\\t${status}")
            .out();

    assertThat(ddl).containsOnlyOnce(";").doesNotContain("${", "\t");
    TestHive.execute(ddl);
    assertThat(TestHive.query("SELECT remote_addr, status FROM ddl_odd"))
        .containsExactly(List.of("192.0.2.1", "200"));
    assertThat(TestHive.query("SELECT sum(status) FROM ddl_odd")).containsExactly(List.of("200"));
  }

  @Test
  void severalLogsShareOneTableOverTheirFolder() throws IOException {
    Files.copy(Logs.sample("common"), folder.resolve("a.log"));
    Files.copy(Logs.sample("alb"), folder.resolve("b.log"));
    assertThat(Run.piped(folder, "ddl", "a.log", "b.log").out())
        .contains("'common'", "'alb'")
        .endsWith("LOCATION '" + folder.toRealPath() + "';\n");
  }

  @Test
  void saysWhatTheTableWouldReadOrSkip() throws IOException {
    Files.writeString(folder.resolve("_a.log"), Logs.GOOD);
    assertThat(Run.piped(folder, "ddl", "_a.log").err()).contains("reads all of", "rename _a.log");
    assertThat(Run.piped(folder, "ddl", "_a.log", "--location", "s3a://logs/web").out())
        .endsWith("LOCATION 's3a://logs/web';\n");
  }
}
