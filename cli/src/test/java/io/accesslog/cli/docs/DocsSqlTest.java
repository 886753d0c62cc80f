package io.accesslog.cli.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.accesslog.cli.TestHive;
import io.accesslog.cli.hive.SqlScript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual's {@code sql} blocks, each page in order in a database of its own. A path under
 * /logs or /data becomes a folder, which holds a sample if the path names a preset (or nginx), and
 * a .mmdb file becomes the test database. A block after {@code <!-- not run: reason -->} is
 * skipped.
 */
class DocsSqlTest {
  private static final Pattern BLOCK =
      Pattern.compile("(<!-- not run: [^\n]+-->\\s*)?```sql\n(.*?)```", Pattern.DOTALL);
  private static final Pattern EXAMPLE_PATH =
      Pattern.compile("'(?:hdfs://)?/((?:logs|data)/[^']*|[^']*\\.mmdb)'");

  @TempDir Path folder;

  /** These must have SQL that runs. Any other page is run if it has some. */
  private static final Set<String> PAGES_WITH_SQL =
      Set.of(
          "README.md",
          "docs/columns.md",
          "docs/deploying.md",
          "docs/formats.md",
          "docs/migrating.md",
          "docs/recipes.md",
          "docs/sql.md");

  static Set<String> pages() throws IOException {
    Set<String> pages = new TreeSet<>(PAGES_WITH_SQL);
    try (Stream<Path> docs = Files.list(TestHive.root().resolve("docs"))) {
      for (Path page : docs.filter(file -> file.toString().endsWith(".md")).toList()) {
        if (BLOCK
            .matcher(Files.readString(page))
            .results()
            .anyMatch(block -> block.group(1) == null)) {
          pages.add("docs/" + page.getFileName());
        }
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyStatementRuns(String page) throws IOException {
    String database = "page_" + page.replaceAll("\\W", "_");
    List<String> statements = statements(Files.readString(TestHive.root().resolve(page)));
    assertThat(statements).as("the statements of " + page).isNotEmpty();
    String script =
        SqlScript.withSources(page, String.join(";\n", statements), TestHive.root()).stream()
            .map(SqlScript.Statement::text)
            .collect(joining(";\n"));
    assertThatCode(
            () ->
                TestHive.executeAsUser(
                    "CREATE DATABASE " + database + "; USE " + database + ";" + script))
        .doesNotThrowAnyException();
  }

  @Test
  void onlyMarkedBlocksAndAddJarAreLeftOut() {
    String page =
        "```sql\nADD JAR a.jar;\nSELECT 1;\n```\n<!-- not run: Spark -->\n```sql\nSELECT 2;\n```\n```sql\nSELECT 3\n```";
    assertThat(statements(page)).containsExactly("SELECT 1", "SELECT 3");
  }

  private List<String> statements(String page) {
    return BLOCK
        .matcher(page)
        .results()
        .filter(block -> block.group(1) == null)
        .flatMap(block -> SqlScript.statements(block.group(2)).stream())
        .filter(statement -> !statement.matches("(?is)ADD JAR.*"))
        .map(statement -> EXAMPLE_PATH.matcher(statement).replaceAll(this::testPath))
        .toList();
  }

  private String testPath(MatchResult example) {
    String path = example.group(1);
    Path target =
        path.endsWith(".mmdb")
            ? TestHive.root().resolve("udf/src/test/resources/geo/test.mmdb")
            : logFolder(path);
    return Matcher.quoteReplacement("'" + target + "'");
  }

  private Path logFolder(String path) {
    String preset = path.replaceFirst("^\\w+/(\\w*).*", "$1").replaceFirst("^nginx$", "combined");
    Path sample = TestHive.root().resolve("samples/" + preset + ".log");
    try {
      Path logs = Files.createDirectories(folder.resolve(path));
      if (Files.exists(sample) && Files.notExists(logs.resolve("access.log"))) {
        Files.copy(sample, logs.resolve("access.log"));
      }
      return logs;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
