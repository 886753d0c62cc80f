package io.accesslog.cli.query;

import static io.accesslog.cli.query.SqlText.identifier;
import static io.accesslog.cli.query.SqlText.literal;
import static java.util.stream.Collectors.joining;

import io.accesslog.core.schema.Column;
import io.accesslog.core.schema.TableSpec;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the CREATE TABLE for a set of table properties. */
public final class TableDdl {
  public static final String SERDE = "io.accesslog.serde.AccessLogSerDe";

  /** What follows STORED AS in a table that is read by batches. */
  public static final String BATCHES =
      "INPUTFORMAT 'io.accesslog.serde.AccessLogInputFormat'"
          + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'";

  private final Map<String, String> properties;

  public TableDdl(Map<String, String> properties) {
    this.properties = properties;
  }

  /** The format's columns in order, each with its type. The caller may change the map. */
  public Map<String, String> columns() {
    Map<String, String> columns = new LinkedHashMap<>();
    for (Column column : TableSpec.of(properties).naturalColumns()) {
      columns.put(column.name(), column.type().toUpperCase(Locale.ROOT));
    }
    return columns;
  }

  /** The lines of a statement that runs on Hive and Spark. */
  public List<String> forCluster(String table, String location) {
    String name =
        Arrays.stream(table.split("\\.", -1)).map(SqlText::identifier).collect(joining("."));
    String statement =
        "CREATE EXTERNAL TABLE " + name + definition(columns(), "TEXTFILE", location) + ";";
    return statement.lines().toList();
  }

  /** What follows the table's name. */
  public String definition(Map<String, String> columns, String storage, String location) {
    return String.join(
        "\n",
        " (",
        columns.entrySet().stream()
            .map(column -> "  " + identifier(column.getKey()) + " " + column.getValue())
            .collect(joining(",\n")),
        ")",
        "ROW FORMAT SERDE " + literal(SERDE),
        "WITH SERDEPROPERTIES " + propertyList(properties),
        "STORED AS " + storage,
        "LOCATION " + literal(location));
  }

  public static String propertyList(Map<String, String> properties) {
    return properties.entrySet().stream()
        .map(property -> "  " + literal(property.getKey()) + " = " + literal(property.getValue()))
        .collect(joining(",\n", "(\n", "\n)"));
  }
}
