package io.accesslog.core.match.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.Match;
import io.accesslog.core.text.Escape;
import io.accesslog.core.text.Span;
import java.nio.charset.Charset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteRegexTest {
  private static final int REGEXES = Integer.getInteger("regexes", 2000);
  private static final int LINES = 20;

  @Test
  void randomRegexesGiveTheLibrarysGroups() {
    Random random = new Random(Long.getLong("seed", 1));
    int onBytes = 0;
    int matches = 0;
    for (int i = 0; i < REGEXES; i++) {
      RandomRegex drawn = new RandomRegex(random::nextInt);
      Comparison comparison =
          new Comparison(drawn.regex(), i % 7 == 0, i % 10 == 0 ? ISO_8859_1 : UTF_8);
      onBytes += comparison.isOnBytes() ? 1 : 0;
      for (int line = 0; comparison.isOnBytes() && line < LINES; line++) {
        matches += comparison.check(drawn.line()) ? 1 : 0;
      }
    }
    assertThat(onBytes).isGreaterThan(REGEXES / 2);
    assertThat(matches).isBetween(onBytes * LINES / 3, onBytes * LINES * 9 / 10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "^(\\S+) \\[(.*?)] (\"[^\"]*\"|-)(?: (\\d*))?.*$ ~ a [b c] \"GET /课 x\" 200 rest",
        "(?i)(?<verb>get|POST) ([^ ]*):([0-9]*) (|[-0-9]*) ?(x)? ~ GET ::1:80 -1",
        "\"((?:[^\"\\\\]|\\\\.)*)\" \"((?:\\\\.|[^\"])*?)\" ~ \"a\\\"b\\\\\" \"c\\\"\"",
        "(?:\\{([^}]*+)} )?+(\\d{1,3}(?:\\.\\d{1,3}){3})(?:, (\\S+))* ~ {h} 192.0.2.1, a, b",
        "\"(.*) (- |[^ ]*)\" \"([^\"]*)\"(?: \"(.*)\")? (-|\".\") ~ \"a\" b\" \"c d\" \"e\"\" \"f\"",
        "(.*)\"(?>(\\w+)\"?)(?:\"\")* \"(.*)\" ~ a\"b\"c\"\"\" \"d\"",
        "(.{3}) 用户=(\\p{Alpha}+) ~ é课😀 用户=ab"
      })
  void whatLogRegexesUseRunsOnBytes(String regex, String line) {
    assertThat(checkMutations(regex, line, UTF_8).isOnBytes()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(é)(?=\\s)(.*)", "(.) \\1(.*)", "(.*)\\Qé\\E(.*)", "(.)*", "(?m)(.*)", "(.*)*"})
  void otherSyntaxGoesToTheLibrary(String regex) {
    assertThat(checkMutations(regex, "é é😀 a", UTF_8).isOnBytes()).isFalse();
  }

  @Test
  void aTrailByteIsNoDelimiter() {
    Charset gbk = Charset.forName("GBK");
    byte[] line = {(byte) 0x81, '|', 'a', '|', (byte) 0x81, ']'};
    assertThat(new Comparison("([^|]*)\\|(.)", false, gbk).check(line)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"((?:[^\"\\\\]|\\\\.)*)\"",
        "\"((?:\\\\.|[^\"])*)\"",
        "\"((?:.|\\s)*?)\"",
        "\"((?:[^\\\\]+\\\\\")+)\""
      })
  void aRepeatedGroupTakesALongLine(String regex) {
    byte[] line = ("\"" + "abé\\\"".repeat(300_000) + "\"").getBytes(UTF_8);
    assertTakesAllButTheQuotes(regex, line);
    line[1] = (byte) 0xFF;
    assertTakesAllButTheQuotes(regex, line);
  }

  @Test
  void theLibraryGetsALargerStackAndThenALimit() {
    String regex = "\"(?=a)((?:a|bc)*)\"";
    assertTakesAllButTheQuotes(regex, ("\"" + "abc".repeat(20_000) + "\"").getBytes(UTF_8));

    LineMatcher matcher = matcher(regex);
    byte[] line = ("\"" + "abc".repeat(2_000_000) + "\"").getBytes(UTF_8);
    assertThat(matcher.match(line, 0, line.length)).isEqualTo(Match.NONE);
    assertThat(matcher.cause()).hasToString("line: too long for input.regex to match");
  }

  /** Plain backtracking would not end. */
  @ParameterizedTest
  @ValueSource(strings = {"(.*) (.*) (.*) (.*) (.*)x", "((?:\\S+ ?)+)x", "((?:a|a | )*)x"})
  void aLineWithCountlessReadingsIsRefused(String regex) {
    LineMatcher matcher = matcher(regex);
    byte[] line = ("a ".repeat(100_000) + "xy").getBytes(UTF_8);
    assertThat(matcher.match(line, 0, line.length)).isEqualTo(Match.NONE);
    assertThat(matcher.cause()).hasToString("line: expected a match of input.regex");
  }

  @Test
  void boundedRepeatsInARowAreRefusedToo() {
    LineMatcher matcher = matcher("(" + "a{1,3}".repeat(60) + ")x");
    byte[] line = ("a".repeat(120) + "xy").getBytes(UTF_8);
    assertThat(matcher.match(line, 0, line.length)).isEqualTo(Match.NONE);
  }

  @Test
  void countlessReadingsInsideAnAtomicGroupGoToTheLibrary() {
    LineMatcher matcher = matcher("((?>(?:a|aa)+b))");
    byte[] line = "a".repeat(100).getBytes(UTF_8);
    assertThat(matcher.match(line, 0, line.length)).isEqualTo(Match.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "\"a b\" ~ a b",
        "\"a\" \"b\" ~ \"a\" \"b\"",
        "\"a\\\" b\" ~ a\\\" b",
        "\"a\\\\\" \"b\" ~ \"a\\\\\" \"b\"",
        "\"a\\\" ~ a\\",
        "[a] [b] ~ [a] [b]",
        "[[::1]:80] ~ [::1]:80",
        "[[a] ~ [a",
        "[a]] ~ [a]]",
        "\"a] ~ \"a]"
      })
  void onlyAPairIsStripped(String text, String inside) {
    byte[] line = text.getBytes(UTF_8);
    for (String regex : new String[] {"(.*)", "(?=.)(.*)"}) {
      LineMatcher matcher = matcher(regex);
      assertThat(matcher.match(line, 0, line.length)).isEqualTo(Match.WHOLE);
      long span = matcher.spans()[0];
      assertThat(text.substring(Span.start(span), Span.end(span))).isEqualTo(inside);
    }
  }

  private static Comparison checkMutations(String regex, String line, Charset charset) {
    Comparison comparison = new Comparison(regex, false, charset);
    assertThat(comparison.check(line.getBytes(charset))).isTrue();
    RandomRegex random = new RandomRegex(new Random(1)::nextInt);
    for (int i = 0; i < 500; i++) {
      comparison.check(random.mutate(random.mutate(line.getBytes(charset))));
    }
    return comparison;
  }

  private static void assertTakesAllButTheQuotes(String regex, byte[] line) {
    LineMatcher matcher = matcher(regex);
    assertThat(matcher.match(line, 0, line.length)).isEqualTo(Match.WHOLE);
    assertThat(Span.start(matcher.spans()[0])).isOne();
    assertThat(Span.end(matcher.spans()[0])).isEqualTo(line.length - 1);
  }

  private static LineMatcher matcher(String regex) {
    return new RegexPattern(regex, false, Escape.DEFAULT, UTF_8).newMatcher();
  }
}
