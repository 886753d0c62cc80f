package io.accesslog.cli;

import static io.accesslog.cli.Logs.CUT_OFF;
import static io.accesslog.cli.Logs.GOOD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConvertCommandTest {
  @TempDir Path folder;

  @Test
  void writesTypedRowsAndTheBadLinesBytes() throws IOException {
    String bad = CUT_OFF + "\1\t\377\\N junk\n" + GOOD.replace("200", "99999999999");
    Files.writeString(folder.resolve("a.log"), GOOD.repeat(2) + "\n# note\n" + bad, ISO_8859_1);

    Run run = Run.piped(folder, "convert", "a.log", "--out", "out");

    assertThat(run.err()).isEqualTo("Format: combined\n");
    assertThat(run.out())
        .startsWith("2 rows in out\n3 bad lines in out/_bad_lines\n")
        .hasLineCount(3);
    assertThat(Logs.tree(folder.resolve("out")))
        .containsExactly("_bad_lines", "_bad_lines/lines.log", "part-00000.orc");
    assertThat(Files.readString(folder.resolve("out/_bad_lines/lines.log"), ISO_8859_1))
        .isEqualTo(bad);
    OrcContents orc = OrcContents.of(folder.resolve("out"));
    assertThat(orc.codec()).isEqualTo(CompressionKind.ZSTD);
    assertThat(orc.schema())
        .contains("remote_addr:string", "status:int", "event_time:timestamp", "event_date:date")
        .doesNotContain("parse_error", "bad_line");
    assertThat(orc.rows())
        .hasSize(2)
        .allSatisfy(
            row ->
                assertThat(row).startsWith("\"203.0.113.9\"").contains("200, 12, null, \"curl\""));
  }

  @Test
  void takesAnyPathAndAnyFormat() throws IOException {
    String odd = "日志 'a\",b;${user.name}[1]{x}*%41:";
    Path logs = Files.createDirectory(folder.resolve(odd));
    Files.writeString(logs.resolve("_" + odd), "192.0.2.1;'状态'\\\t200\n");
    Files.write(logs.resolve(".b.gz"), Logs.gzip("192.0.2.2;'状态'\\\t404\n"));

    Run run =
        Run.piped(
            folder,
            "convert",
            odd,
            "--out",
            odd + "2/orc",
            "--format",
            "${remote_addr};'状态'\\\t${status}");

    assertThat(run.err()).isEmpty();
    Path plain = Files.move(folder.resolve(odd + "2/orc"), folder.resolve("plain"));
    assertThat(OrcContents.of(plain).rows())
        .containsExactlyInAnyOrder("\"192.0.2.1\", 200, null", "\"192.0.2.2\", 404, null");
    assertThat(Logs.tree(logs)).hasSize(2);
  }

  @Test
  void aSelectionLeavesNoTraceOfWhatItDrops() throws IOException {
    Files.writeString(folder.resolve("a.log"), GOOD + CUT_OFF);
    String select = "ip_mask(remote_addr) AS cookie_free, arg_id, ';${x}' AS note -- masked";

    Run run =
        Run.piped(
            folder,
            "convert",
            "a.log",
            "--out",
            "out",
            "--select",
            select,
            "--compression",
            "snappy");

    assertThat(run.out()).startsWith("1 row in out\n1 bad line, not kept");
    assertThat(Logs.tree(folder.resolve("out"))).containsExactly("part-00000.orc");
    assertThat(OrcContents.of(folder.resolve("out")))
        .isEqualTo(
            new OrcContents(
                CompressionKind.SNAPPY,
                "struct<cookie_free:string,arg_id:string,note:string>",
                List.of("\"203.0.113.0\", \"7\", \";${x}\"")));
  }

  @Test
  void sharesOneLargeFileAmongTheCoresAndLosesNoLine() throws IOException {
    String padding = "x".repeat(1000);
    List<String> numbers = IntStream.range(0, 20_000).mapToObj(Integer::toString).toList();
    Files.writeString(
        folder.resolve("a.log"),
        numbers.stream().map(n -> n + " " + padding + "\n").collect(Collectors.joining()));

    Run.piped(
        folder,
        "convert",
        "a.log",
        "--out",
        "out",
        "--format",
        "$bytes_sent $host",
        "--select",
        "bytes_sent");

    assertThat(Logs.tree(folder.resolve("out")))
        .hasSize(Math.min(2, Runtime.getRuntime().availableProcessors()));
    assertThat(
            OrcContents.of(folder.resolve("out")).rows().stream()
                .map(Integer::valueOf)
                .sorted()
                .map(String::valueOf)
                .toList())
        .isEqualTo(numbers);
  }

  @Test
  void endsWithAChartOnATerminal() throws IOException {
    Files.writeString(folder.resolve("a.log"), GOOD.repeat(4) + GOOD.replace("+0000", "-0300"));
    assertThat(Run.onTerminal(folder, "convert", "a.log", "--out", "out").out())
        .contains("Requests per hour", "10 " + "█".repeat(24) + " 4", "13 " + "█".repeat(6) + " 1");
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        arguments("missing.log --out new/out", 2, "missing.log does not exist."),
        arguments("a.log --out new/out --format combind", 2, "combined"),
        arguments(
            "a.log --out new/out --format combined --property log.timezon=UTC", 2, "log.timezone"),
        arguments("a.log --out .", 2, ". is not empty"),
        arguments("a.log --out a.log", 2, "a.log is not a folder."),
        arguments("a.log", 2, "--out"),
        arguments("a.log --out new/out --format alb", 1, "No line is good (1 bad line)"),
        arguments("a.log --out empty --format combined --select statsu", 1, "statsu"),
        arguments("a.log cut.gz --out new/out --format combined", 1, "cut.gz"));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailureIsOneLineAndChangesNothing(String args, int exitCode, String words)
      throws IOException {
    Files.writeString(folder.resolve("a.log"), GOOD);
    Files.write(folder.resolve("cut.gz"), Arrays.copyOf(Logs.gzip(GOOD), 40));
    Files.createDirectory(folder.resolve("empty"));

    Run run = Run.piped(folder, ("convert " + args).split(" ", -1));

    assertThat(run.err())
        .startsWith("accesslog: ")
        .contains(words)
        .doesNotContain("Exception")
        .hasLineCount(1);
    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.out()).isEmpty();
    assertThat(Logs.tree(folder)).containsExactly("a.log", "cut.gz", "empty");
  }
}
