package io.accesslog.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.RegexSerDe;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that came from RegexSerDe, each line read by both. */
class RegexTableTest {
  private static final String TUTORIAL =
      "(\"[^ ]*\") (\"-|[^ ]*\") (\"[^]]*\") (\"[^\"]*\") (\"[0-9]*\") (\"[0-9]*\") (-|[^ ]*) (\"[^ ]*\") (\"[^\"]*\") (-|[^ ]*) (\"[^ ]*\")";

  /** The Apache-log example in Hive's Getting Started guide. */
  private static final String GETTING_STARTED =
      "([^ ]*) ([^ ]*) ([^ ]*) (-|\\[[^\\]]*\\]) ([^ \"]*|\"[^\"]*\") (-|[0-9]*) (-|[0-9]*)(?: ([^ \"]*|\"[^\"]*\") ([^ \"]*|\"[^\"]*\"))?";

  @Test
  void theTutorialsRegex() throws Exception {
    assertThat(compare(TUTORIAL, 11, "nginx_quoted"))
        .as("multipart bodies, which neither matches")
        .isBetween(1, 20);
  }

  @Test
  void theGettingStartedRegex() throws Exception {
    assertThat(compare(GETTING_STARTED, 9, "combined")).as("escaped quotes").isLessThan(20);
    assertThat(compare(GETTING_STARTED, 9, "common")).as("escaped quotes").isLessThan(20);
  }

  @Test
  void groupsAreTypedLikeAnyField() throws Exception {
    TestTable table =
        new TestTable()
            .with("input.regex", "X(\\S+) (\\S+) (\\[.*\\]) (\\S+) (\\S+) (\\S+)")
            .with("input.regex.case.insensitive", "true")
            .columns(
                "a int",
                "parse_error",
                "b double",
                "c timestamp",
                "d date",
                "e boolean",
                "f array<int>");
    assertThat(table.read("x\"7\" 1e3 [31/Aug/2015:00:48:59 +0800] 2015-08-31 TRUE 1,2").values())
        .containsExactly(
            "7", null, "1000.0", "2015-08-30 16:48:59", "2015-08-31", "true", "[1, 2]");
    assertThat(table.read("xseven - [-] - - -").values())
        .containsExactly(null, "a: expected a value that fits INT", null, null, null, null, null);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "课程"})
  void groupsKeepTheirPlacesInAnyText(String first) throws Exception {
    TestTable table =
        new TestTable()
            .with("input.regex", "(\\S+) (\\S+) (\\S+) (\\S+)(x)?")
            .columns("a", "b", "c", "d", "e");

    assertThat(table.read(first + " \"bc\" [-] \"\"").values())
        .containsExactly(first, "bc", null, "", null);
    assertThat(table.read(first + " b\\x43 - d").values())
        .containsExactly(first, "bC", null, "d", null);
  }

  @Test
  void batchesEndALineAtAnyBreakWhateverItHolds(@TempDir Path folder) throws Exception {
    String lines = "a b\nc\td e\r\nf\\x41 课\rg h \nnomatch\ni j\n";
    Path file = Files.writeString(folder.resolve("a.log"), lines.repeat(500));
    TestTable table =
        new TestTable().with("input.regex", "([^ ]+) (.+)").columns("a", "b", "bad_line");
    List<Map<String, String>> rows = table.batches(file);
    assertThat(rows).hasSize(3000).isEqualTo(table.rows(TestTable.whole(file)));
    assertThat(rows.subList(6, 12))
        .extracting(row -> row.get("a") + "|" + row.get("b"))
        .containsExactly("a|b", "c\td|e", "fA|课", "g|h", "null|null", "i|j");
  }

  @Test
  void groupsAndColumnsMustAgree() {
    assertThatThrownBy(
            () -> new TestTable().with("input.regex", "(a)(b)").columns("a", "bad_line").serde())
        .hasMessage("input.regex has 2 groups, but the table has 1 columns for them.");
  }

  @Test
  void aRepeatedGroupReadsALongLine() throws Exception {
    TestTable table = new TestTable().with("input.regex", "((?:a|bc)*)").columns("a");
    String line = "abc".repeat(200_000);
    assertThat(table.read(line)).containsEntry("a", line);
  }

  @Test
  void twoQuotedValuesInOneGroupKeepTheirQuotes() throws Exception {
    TestTable table = new TestTable().with("input.regex", "(\\S+) (.*)").columns("a", "b");
    assertThat(table.read("\"x\" \"ref\" \"agent\"").values())
        .containsExactly("x", "\"ref\" \"agent\"");
  }

  /** Returns how many lines neither SerDe could read. */
  private static int compare(String regex, int groups, String sample) throws Exception {
    TestTable table =
        new TestTable()
            .with("input.regex", regex)
            .with("log.malformed", "null")
            .with("columns.comments", "\0".repeat(groups - 1))
            .columns(IntStream.range(0, groups).mapToObj(i -> "c" + i).toArray(String[]::new));
    RegexSerDe theirs = new RegexSerDe();
    theirs.initialize(TestTable.JOB, table.properties, null);
    AccessLogSerDe ours = table.serde();
    int unmatched = 0;
    List<String> lines = Files.readAllLines(Path.of("../samples", sample + ".log"));
    for (String line : lines) {
      Map<String, String> expected = TestTable.row(theirs, line.getBytes(UTF_8));
      unmatched += expected.get("c0") == null ? 1 : 0;
      expected.replaceAll((column, value) -> clean(value));
      assertThat(TestTable.row(ours, line.getBytes(UTF_8))).as(line).isEqualTo(expected);
    }
    assertThat(lines.size() - unmatched).as("lines that match").isGreaterThan(unmatched * 10);
    return unmatched;
  }

  /** The differences that the migration guide lists. */
  static String clean(String value) {
    if (value == null) {
      return null;
    }
    String bare = value.replaceAll("^\"(.*)\"$|^\\[(.*)]$", "$1$2");
    return bare.equals("-") ? null : bare.replace("\\x22", "\"").replace("\\\"", "\"");
  }
}
