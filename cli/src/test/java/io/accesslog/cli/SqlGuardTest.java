package io.accesslog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No statement of {@code sql} loses a log. */
class SqlGuardTest {
  /** In a format and under a name that only a table tells from other text. */
  private static final String OWN_FORMAT = "200|a\n404|b\n";

  private static final String OWN_TABLE =
      """
      CREATE EXTERNAL TABLE guarded.own ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
      WITH SERDEPROPERTIES ('log.format' = '$status|$host') LOCATION '${top}/logs';
      """;

  @TempDir Path top;
  private Path logs;

  @BeforeEach
  void writeLogs() throws IOException {
    logs = Files.createDirectory(top.resolve("logs"));
    Files.writeString(logs.resolve("today"), OWN_FORMAT);
    Files.createSymbolicLink(top.resolve("link"), logs);
    TestHive.execute("CREATE DATABASE guarded");
  }

  @AfterEach
  void dropTables() {
    TestHive.execute("DROP DATABASE IF EXISTS guarded CASCADE");
  }

  private Run sql(String script) throws IOException {
    return Run.piped(top, "sql", "--hivevar", "top=" + top, "--hivevar", "how=", "-e", script);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE DIRECTORY '${top}/logs' SELECT status FROM guarded.own",
        "INSERT OVERWRITE LOCAL DIRECTORY '${top}' SELECT 1",
        "INSERT OVERWRITE DIRECTORY '${top}/link/../link/' SELECT 1",
        "CREATE EXTERNAL TABLE guarded.o (i INT) STORED AS ORC LOCATION '${top}/logs';"
            + " INSERT OVERWRITE TABLE guarded.o SELECT 1",
        "CREATE TABLE guarded.m (line STRING) LOCATION '${top}/logs'; DROP TABLE guarded.m",
        "CREATE TABLE guarded.m (line STRING) LOCATION '${top}/logs'; TRUNCATE TABLE guarded.m",
        "CREATE TABLE guarded.m (line STRING) LOCATION '${top}/logs'; DROP DATABASE guarded CASCADE",
        "CREATE TABLE guarded.p (line STRING) PARTITIONED BY (d INT);"
            + " ALTER TABLE guarded.p ADD PARTITION (d = 1) LOCATION '${top}/logs';"
            + " ALTER TABLE guarded.p DROP PARTITION (d = 1)",
        "LOAD DATA INPATH '${top}/other' OVERWRITE INTO TABLE guarded.own",
        "dfs -rm -r ${top}/logs",
        "dfs -mv ${top}/logs/today ${top}/moved",
        "dfs -cp -f ${top}/other ${top}/link/today",
        "dfs -mv ${top}/link ${top}/moved"
      })
  void aLogThatATableNamesStays(String statement) throws IOException {
    Files.writeString(top.resolve("other"), "500|c\n");

    Run run = sql(OWN_TABLE + "DESCRIBE guarded.own;" + statement);

    assertThat(run.err()).contains("Refused to", "log").hasLineCount(1);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(Logs.tree(logs)).containsExactly("today");
    assertThat(logs.resolve("today")).hasContent(OWN_FORMAT);
  }

  @Test
  void aLogThatATableReadsThroughALinkStays() throws IOException {
    Path old =
        Files.writeString(Files.createDirectory(top.resolve("old")).resolve("x"), OWN_FORMAT);
    Files.createSymbolicLink(logs.resolve("x"), old);

    Run run =
        sql(OWN_TABLE + "INSERT OVERWRITE DIRECTORY '${top}/old' SELECT host FROM guarded.own");

    assertThat(run.err()).contains("Refused to replace");
    assertThat(old).hasContent(OWN_FORMAT);
  }

  @Test
  void aLogTableIsNotOverwritten() throws IOException {
    Run run =
        sql(
            OWN_TABLE
                + "INSERT OVERWRITE TABLE guarded.own SELECT * FROM guarded.own WHERE status = 999");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(Logs.tree(logs)).containsExactly("today");
  }

  @Test
  void aLogThatNoStatementNamesIsKnownByItsLines() throws IOException {
    Files.writeString(logs.resolve("yesterday"), Logs.GOOD);

    assertThat(sql("INSERT OVERWRITE DIRECTORY '${top}/logs' SELECT 1").err())
        .endsWith("logs, which holds the log yesterday.\n");
    assertThat(Logs.tree(logs)).containsExactly("today", "yesterday");
  }

  @Test
  void theMaskedExportReplacesItsOwnOutputButNotTheLogs() throws IOException {
    Path in = Files.createDirectory(top.resolve("in"));
    Files.copy(Logs.sample("nginx_main"), in.resolve("a"));
    String export = TestHive.root().resolve("sql/export-masked.sql").toString();

    for (String out : List.of("export", "export", "in")) {
      Run run = Run.piped(top, "sql", "in", "-f", export, "--hivevar", "out=" + top.resolve(out));
      assertThat(run.exitCode()).as(run.err()).isEqualTo(out.equals("in") ? 1 : 0);
    }

    assertThat(Files.readAllLines(top.resolve("export/000000_0"))).hasSize(30);
    assertThat(Logs.tree(in)).containsExactly("a");
  }

  @Test
  void loadingCopiesHoweverItIsSpelledAndCopiesMayBeDropped() throws IOException {
    Run run =
        sql(
            """
            CREATE TABLE guarded.copy ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
            WITH SERDEPROPERTIES ('log.format' = '${bytes_sent}|${host}');
            LOAD DATA ${how} INPATH '${top}/logs/today' INTO TABLE guarded.copy;
            LOAD /* again */ DATA INPATH '${top}/logs' OVERWRITE INTO TABLE guarded.copy;
            SELECT host FROM guarded.copy;
            DROP TABLE guarded.copy;
            INSERT OVERWRITE DIRECTORY '${top}/logs' SELECT 1
            """);

    assertThat(run.out()).isEqualTo("a\nb\n");
    assertThat(run.err()).startsWith("accesslog: -e:7: Refused to replace");
    assertThat(logs.resolve("today")).hasContent(OWN_FORMAT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT OVERWRITE DIRECTORY '${top}/${never_set}' SELECT 1",
        "SELECT ${hivevar:never_set}",
        "SET x=${env:never_set}",
        "CREATE TABLE guarded.t ROW FORMAT SERDE 'x' WITH SERDEPROPERTIES ('log.format' = '${never_set}')"
      })
  void anUnsetVariableIsNamed(String statement) throws IOException {
    Run run = sql(statement);

    assertThat(run.err()).contains("never_set} is not set");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void textThatIsNoVariableStays() throws IOException {
    assertThat(sql("SELECT '${jndi:ldap://x}', '$\\{a}' -- ${never_set}").out())
        .isEqualTo("${jndi:ldap://x}\t${a}\n");
  }
}
