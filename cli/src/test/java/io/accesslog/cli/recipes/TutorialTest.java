package io.accesslog.cli.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.cli.OrcContents;
import io.accesslog.cli.TestHive;
import io.accesslog.cli.hive.Result;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TutorialTest {
  private static Result hours;
  private static Result regexHours;

  @BeforeAll
  static void runBoth() throws IOException {
    hours = Recipes.run("tutorial").get(0);
    regexHours = Recipes.run("tutorial-regex").get(0);
  }

  @Test
  void countsEveryRequestBusiestHourFirst() {
    assertThat(hours.rows())
        .isEqualTo(Recipes.ranking(Request.quoted().stream().map(r -> r.time("HH")), 24));
  }

  @Test
  void agreesWithTheRegexWhereverItMatches() {
    List<List<String>> ours = TestHive.query("SELECT * FROM tutorial.access_orc");
    List<List<String>> theirs = TestHive.query("SELECT * FROM tutorial_regex.access_orc");
    assertThat(theirs).hasSameSizeAs(ours);
    int missed = 0;
    for (int row = 0; row < ours.size(); row++) {
      if (theirs.get(row).get(2) == null) {
        missed++;
      } else {
        assertThat(theirs.get(row)).isEqualTo(ours.get(row));
      }
    }
    assertThat(missed).isBetween(1, 20);
    String nullRows = Integer.toString(missed);
    assertThat(regexHours.rows())
        .anySatisfy(row -> assertThat(row).containsExactly(null, nullRows));
  }

  @Test
  void writesSnappyOrc() throws IOException {
    String file =
        TestHive.query("SELECT INPUT__FILE__NAME FROM tutorial.access_orc LIMIT 1").get(0).get(0);
    OrcContents orc = OrcContents.of(Path.of(URI.create(file)).getParent());
    assertThat(orc.codec()).isEqualTo(CompressionKind.SNAPPY);
    assertThat(orc.schema())
        .isEqualTo("struct<network:string,logged_at:string,request:string,http_referer:string>");
    assertThat(orc.rows())
        .hasSize(1000)
        .isEqualTo(Request.quoted().stream().map(TutorialTest::expectedRow).toList());
  }

  private static String expectedRow(Request request) {
    return String.join(
            "\", \"",
            "\"" + request.network(),
            request.time("yyyyMMddHHmmss"),
            request.get("request"),
            request.get("referer") + "\"")
        .replace("\"-\"", "null");
  }
}
