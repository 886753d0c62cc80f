package io.accesslog.serde;

import static io.accesslog.serde.Expectations.expect;
import static io.accesslog.serde.Expectations.expectBad;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.core.format.Field;
import io.accesslog.core.format.Format;
import io.accesslog.core.format.Presets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a crash or two writers leave: the start of one line, with another run into it. */
class TornLinesTest {
  private static final String TIME = "[14/Mar/2026:09:26:53 +0000]";
  private static final String AFTER_ADDRESS = " - - " + TIME + " \"GET /a HTTP/1.1\" 200 512";

  @TempDir Path folder;

  static List<String> presets() {
    return Presets.names();
  }

  @ParameterizedTest
  @MethodSource("presets")
  void noSampleLineCutAfterItsTimePasses(String preset) throws Exception {
    List<String> lines =
        Files.readAllLines(Path.of("../samples", preset + ".log"), ISO_8859_1).stream()
            .filter(line -> !line.startsWith("#"))
            .toList();
    sweep(preset, lines.get(0), lines.get(0));
    sweep(preset, lines.get(lines.size() / 2), lines.get(lines.size() - 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          $time_iso8601 [$thread] $status ! 2026-03-14T09:26:53Z [worker 1] 200
          $time_iso8601|$host|$my_route;$status ! 2026-03-14T09:26:53Z|h|web;200
          $msec $remote_addr $status $http_user_agent ! 1773480413.000 192.0.2.1 200 Demo (X11)
          $remote_addr [$time_local] $request $status $request_body ! ::1 [14/Mar/2026:09:26:53 +0000] GET / HTTP/1.1 200 a b
          %{X-Forwarded-For}i %l %u %t "%r" %>s %b ! a, b - - [14/Mar/2026:09:26:53 +0000] "GET / HTTP/1.1" 200 5
          %h %{%F %T}t %{Cookie}i %>s ! ::1 2026-03-14 09:26:53 a=1; b=2 200
          """)
  void norDoesOneOfAPastedFormat(String format, String line) throws Exception {
    sweep(format, line, line);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "198.51.100.19",
        "access.log.1:",
        "logs:",
        "12:",
        "<134>",
        "\"",
        "web.exa",
        "2001:db8:"
      })
  void nothingStandsBeforeAnAddress(String before) throws Exception {
    expectBad(TestTable.of("common"), before + "203.0.113.7" + AFTER_ADDRESS, "remote_addr:");
    expectBad(TestTable.of("$remote_addr:$remote_port"), before + "203.0.113.7:80", "remote_addr:");
  }

  @Test
  void norBeforeAVirtualHost() throws Exception {
    String line = "example.com:443 ::1" + AFTER_ADDRESS + " \"-\" \"-\"";
    expectBad(TestTable.of("vhost_combined"), "access.log:" + line, "server_name:");
  }

  @Test
  void aLineCutBeforeItsTimeLeavesNoWrongUserOrTime() throws Exception {
    expectBad(TestTable.of("$msec $status"), "1" + "1773480413.000 200", "msec:");
    expectBad(
        TestTable.of("[pid: $pid] ($remote_user) $status"),
        "[pid: 1] () 2" + "[pid: 2] () 200",
        "status:");
    String named = "203.0.113.7" + AFTER_ADDRESS.replace("- -", "- ann");
    expectBad(TestTable.of("common"), "192.0.2.1 - " + named, "expected");
  }

  @Test
  void aTimeInAValueOrInTheTailIsNoSecondLine() throws Exception {
    String agent = "Bot 192.0.2.1 - - " + TIME + " x";
    String line = "::1" + AFTER_ADDRESS + " \"-\" \"%s\" ";
    expect(
        TestTable.of("combined"),
        line.formatted(agent) + TIME + " 4 5",
        "http_user_agent=" + agent,
        "extra_fields=" + TIME + " 4 5");
    expect(
        TestTable.of("combined"),
        line.formatted("::1" + AFTER_ADDRESS.replace("\"", "\\\"")) + "more",
        "extra_fields=more");
    expect(
        TestTable.of("traefik"),
        line.formatted(agent + "\" y") + "1 \"w\" \"-\" 4ms",
        "http_user_agent=" + agent + "\" y");
  }

  /** A good line stands before each torn one, so that the fastest way is tried on it too. */
  private void sweep(String format, String first, String second) throws Exception {
    List<String> lines = new ArrayList<>();
    for (int cut = afterTime(format, first); cut <= first.length(); cut++) {
      lines.add(second);
      lines.add(first.substring(0, cut) + second);
    }
    Path file = Files.write(folder.resolve("torn.log"), lines, ISO_8859_1);
    TestTable table = TestTable.of(format).columns("parse_error");
    List<Map<String, String>> rows = table.rows(TestTable.whole(file));
    assertThat(table.batches(file)).isEqualTo(rows).hasSameSizeAs(lines).isNotEmpty();
    assertThat(
            IntStream.range(0, rows.size())
                .filter(i -> (rows.get(i).get("parse_error") == null) != (i % 2 == 0))
                .mapToObj(lines::get))
        .as("torn lines that pass, and whole ones that do not")
        .isEmpty();
  }

  private static int afterTime(String format, String line) throws Exception {
    Map<String, String> row =
        TestTable.of(format).columns(timeColumns(format)).read(line.getBytes(ISO_8859_1));
    return row.values().stream()
        .filter(Objects::nonNull)
        .filter(line::contains)
        .mapToInt(time -> line.indexOf(time) + time.length())
        .min()
        .orElse(1);
  }

  private static String[] timeColumns(String format) throws Exception {
    List<String> columns =
        TestTable.of(format).fields().stream().map(StructField::getFieldName).toList();
    return Format.parse(format).fields().stream()
        .filter(field -> field.time() != null)
        .map(Field::name)
        .filter(columns::contains)
        .toArray(String[]::new);
  }
}
