package io.accesslog.serde;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;

/** What one line must give, in rows and in batches. */
final class Expectations {
  private Expectations() {}

  /** Checks column=value pairs, that the line is good, and that it has no tail unless named. */
  static void expect(TestTable table, String line, String... pairs) throws Exception {
    Map<String, String> row = table.read(line);
    assertThat(row.get("parse_error")).as(line).isNull();
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      assertThat(row).as(line).containsEntry(parts[0], parts[1].equals("NULL") ? null : parts[1]);
    }
    if (Arrays.stream(pairs).noneMatch(pair -> pair.startsWith("extra_fields="))) {
      assertThat(row.get("extra_fields")).as(line).isNull();
    }
  }

  static void expectBad(TestTable table, String line, String reason) throws Exception {
    Map<String, String> row = table.read(line);
    assertThat(row.remove("parse_error")).as(line).contains(reason);
    row.remove("bad_line");
    assertThat(row.values()).containsOnlyNulls();
  }
}
