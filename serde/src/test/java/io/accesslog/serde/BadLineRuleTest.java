package io.accesslog.serde;

import static io.accesslog.serde.Expectations.expect;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadLineRuleTest {
  @ParameterizedTest
  @ValueSource(strings = {"junk", "1 2", "99999999999999999999", "3000000000", "1e3", "0x10"})
  void aClientsJunkNumberIsNullAndItsLineGood(String junk) throws Exception {
    for (String name : List.of("content_length", "http_content_length")) {
      TestTable table = TestTable.of("$status \"$" + name + "\"");
      String line = "400 \"" + junk + "\"";
      table.columns("status int", name + " int", "parse_error", "bad_line");
      expect(table, line, "status=400", name + "=NULL", "bad_line=NULL");
      expect(table.columns("status int", name + " int"), line, "status=400", name + "=NULL");
      expect(table.columns(name), line, name + "=" + junk);
    }
  }

  @Test
  void aServersNumberThatIsTooLargeInAnyFormatIsReported() throws Exception {
    TestTable table =
        TestTable.of("a $host")
            .with("log.format.2", "b $status")
            .columns("status tinyint", "parse_error");
    assertThat(table.read("b 404").get("parse_error")).startsWith("status: expected a value that");
  }

  @Test
  void rawLineIsGivenForGoodAndBadLines() throws Exception {
    TestTable table =
        TestTable.of("$status \"$host\"").columns("status", "raw_line", "parse_error");
    expect(table, "200 \"a\\x22\"", "status=200", "raw_line=200 \"a\\x22\"");
    assertThat(table.read("junk "))
        .containsEntry("raw_line", "junk ")
        .containsEntry("status", null);
  }

  @Test
  void aStoredColumnNamedRawLineKeepsItsValue() throws Exception {
    expect(TestTable.of("$status $raw_line").columns("raw_line"), "200 x", "raw_line=x");
    TestTable regex = new TestTable().with("input.regex", "(.) (.)");
    expect(regex.columns("a", "raw_line"), "x y", "raw_line=y");
    expect(regex.columns("a", "raw_line", "b"), "x y", "raw_line=x y", "b=y");
  }

  @ParameterizedTest
  @CsvSource({
    "/a?id=7#x, /a, id=7, 7",
    "/a#x?id=7, /a, NULL, NULL",
    "http://h/a?x#&id=7, /a, x, NULL"
  })
  void aFragmentEndsPathAndQuery(String uri, String path, String query, String id)
      throws Exception {
    expect(
        TestTable.of("$request_uri")
            .columns("request_uri", "request_path", "query_string", "arg_id"),
        uri,
        "request_uri=" + uri,
        "request_path=" + path,
        "query_string=" + query,
        "arg_id=" + id);
  }
}
