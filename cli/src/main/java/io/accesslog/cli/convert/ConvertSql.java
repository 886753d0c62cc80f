package io.accesslog.cli.convert;

import static io.accesslog.cli.query.SqlText.literal;
import static java.util.stream.Collectors.joining;

import io.accesslog.cli.query.SqlText;
import io.accesslog.cli.query.TableDdl;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The statements of one conversion. Its tables are temporary, which spares the metastore. */
public final class ConvertSql {
  static final String GOOD = "convert_good";
  static final String BAD = "convert_bad";
  static final String TALLY = "convert_tally";
  static final String RAW = "convert_raw";

  /** In seconds after midnight. Hive has no vectorized DIV, and its hour() uses a Calendar. */
  private static final String HOUR_START =
      "CAST(event_time AS BIGINT) % 86400 - CAST(event_time AS BIGINT) % 3600";

  /** Quoted text, an alias, or else (group 1) a column that exists only if it is declared. */
  private static final Pattern ON_REQUEST =
      Pattern.compile(
          "'(?:[^'\\\\]|\\\\.)*+'|\\bas\\s+`?\\w+|\\b(arg_\\w+|cookie_\\w+|query_params)\\b");

  private final TableDdl ddl;
  private final Map<String, String> columns;
  private final @Nullable String select;
  private final OrcCodec codec;

  public ConvertSql(Map<String, String> properties, @Nullable String select, OrcCodec codec) {
    this.ddl = new TableDdl(properties);
    this.select = select;
    this.codec = codec;
    columns = ddl.columns();
    columns.put("bad_line", "BINARY");
    if (select != null) {
      ON_REQUEST.matcher(select.toLowerCase(Locale.ROOT)).results().forEach(this::declare);
    }
  }

  private void declare(MatchResult match) {
    String name = match.group(1);
    if (name != null) {
      columns.putIfAbsent(name, name.equals("query_params") ? "MAP<STRING,STRING>" : "STRING");
    }
  }

  /** A selection may be there to mask a field, which a bad line would give away. */
  boolean keepsBadLines() {
    return select == null;
  }

  boolean mayCallFunctions() {
    return select != null;
  }

  /** The CTAS with no rows gives the good table its columns. */
  List<String> createTables(Path inputs, Path work) {
    return List.of(
        create(RAW) + ddl.definition(columns, TableDdl.BATCHES, inputs.toString()),
        create(GOOD)
            + orc(work.resolve(GOOD))
            + " AS SELECT "
            + selection()
            + " FROM "
            + RAW
            + " LIMIT 0",
        create(BAD) + " (line BINARY)" + orc(work.resolve(BAD)),
        create(TALLY)
            + " (good BOOLEAN, hour_start BIGINT, total BIGINT)"
            + orc(work.resolve(TALLY)));
  }

  /** One scan feeds every table. */
  String insert() {
    String hour = columns.containsKey("event_time") ? HOUR_START : "CAST(NULL AS BIGINT)";
    String keys = "parse_error IS NULL, " + hour;
    return String.join(
        "\n",
        "FROM " + RAW,
        "INSERT INTO " + GOOD + " SELECT " + selection() + " WHERE parse_error IS NULL",
        keepsBadLines()
            ? "INSERT INTO " + BAD + " SELECT bad_line WHERE parse_error IS NOT NULL"
            : "",
        "INSERT INTO " + TALLY + " SELECT " + keys + ", count(*) GROUP BY " + keys);
  }

  private String selection() {
    if (select != null) {
      // The newline ends any comment.
      return select + "\n";
    }
    return columns.keySet().stream()
        .filter(name -> !name.equals("parse_error") && !name.equals("bad_line"))
        .map(SqlText::identifier)
        .collect(joining(", "));
  }

  private static String create(String table) {
    return "CREATE TEMPORARY EXTERNAL TABLE " + table;
  }

  private String orc(Path location) {
    return " STORED AS ORC LOCATION "
        + literal(location.toString())
        + " TBLPROPERTIES "
        + TableDdl.propertyList(codec.tableProperties());
  }
}
