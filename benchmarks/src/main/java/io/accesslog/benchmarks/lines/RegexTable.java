package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.serde2.RegexSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;

/** A well-known RegexSerDe table from samples/regex-tables, and lines for it. */
record RegexTable(Properties properties, List<Text> lines) {
  static final List<String> NAMES =
      List.of("tutorial", "getting-started", "plain", "athena-alb", "athena-elb", "athena-s3");

  static RegexTable named(String name) throws IOException {
    Properties file = new Properties();
    try (InputStream in =
        Files.newInputStream(Project.resolve("samples/regex-tables/" + name + ".properties"))) {
      file.load(in);
    }
    Properties table =
        Tables.of(Tables.names(file), List.of(file.getProperty("columns.types").split(":")));
    table.setProperty("input.regex", file.getProperty("input.regex"));
    // A line that does not match is a NULL row on both sides.
    table.setProperty("log.malformed", "null");
    return new RegexTable(table, Lines.of(file.getProperty("log.format"), ""));
  }

  /** Any contender but our two is RegexSerDe. */
  Scan open(Contender contender) throws IOException, SerDeException {
    return switch (contender) {
      case ROWS -> Mode.ROWS.open(properties, lines);
      case BATCHES -> Mode.BATCHES.open(properties, lines);
      default -> new RowScan(Tables.initialize(new RegexSerDe(), properties), lines);
    };
  }

  /** Throws unless we give RegexSerDe's values, cleaned. Returns how many lines match. */
  int check() throws IOException, SerDeException {
    List<List<String>> theirs = Values.of(open(Contender.NAIVE_REGEX), lines.size());
    List<List<String>> rows = Values.of(open(Contender.ROWS), lines.size());
    List<List<String>> batches = Values.of(open(Contender.BATCHES), lines.size());
    int matches = 0;
    for (int i = 0; i < lines.size(); i++) {
      boolean matched = !Values.isNullRow(theirs.get(i));
      boolean escaped = matched && lines.get(i).find("\\") >= 0;
      boolean agrees =
          escaped
              ? !Values.isNullRow(rows.get(i))
              : rows.get(i).equals(Values.cleaned(theirs.get(i)));
      if (!agrees || !batches.get(i).equals(rows.get(i))) {
        throw new IllegalStateException(
            "The SerDes disagree: " + List.of(theirs.get(i), rows.get(i), batches.get(i)));
      }
      matches += matched ? 1 : 0;
    }
    return matches;
  }
}
