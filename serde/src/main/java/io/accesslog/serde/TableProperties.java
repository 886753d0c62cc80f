package io.accesslog.serde;

import io.accesslog.core.schema.Column;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** The properties that Hive or Spark hands over for a table, or for one of its partitions. */
final class TableProperties {
  private final Map<String, String> table;
  private final Map<String, String> effective;
  private final boolean partition;

  TableProperties(Properties table, @Nullable Properties partition) {
    this.table = toMap(table);
    this.partition = partition != null;
    effective = new HashMap<>(this.table);
    if (partition != null) {
      effective.putAll(toMap(partition));
    }
  }

  /** Spark passes a partition's properties, with its table's as their defaults. */
  static TableProperties ofMerged(Properties merged) {
    Properties defaults = (Properties) merged.clone();
    defaults.clear();
    return defaults.getProperty("columns") == null
        ? new TableProperties(merged, null)
        : new TableProperties(defaults, merged);
  }

  Map<String, String> effective() {
    return effective;
  }

  /** Whether the table is in the metastore already, rather than being created. */
  boolean isStored() {
    // Hive 4 withholds the first, and sets the second in every ALTER TABLE.
    return table.containsKey("transient_lastDdlTime") || table.containsKey("last_modified_time");
  }

  TableSpec spec() {
    return TableSpec.of(effective);
  }

  /** A partition is read with its table's columns, so that it gains those added since. */
  Schema schema(TableSpec spec) {
    return partition
        ? Schema.ofPartition(spec, TableSpec.of(table), columns())
        : Schema.of(spec, columns());
  }

  Schema schema() {
    return schema(spec());
  }

  List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    String names = table.getOrDefault("columns", "");
    if (names.isEmpty()) {
      return columns;
    }
    String[] name = names.split(table.getOrDefault("column.name.delimiter", ","), -1);
    String[] comment = table.getOrDefault("columns.comments", "").split("\0", -1);
    List<TypeInfo> types =
        TypeInfoUtils.getTypeInfosFromTypeString(table.getOrDefault("columns.types", ""));
    for (int i = 0; i < name.length; i++) {
      String type = i < types.size() ? types.get(i).getTypeName() : "string";
      columns.add(new Column(name[i], type, i < comment.length ? comment[i] : ""));
    }
    return columns;
  }

  private static Map<String, String> toMap(Properties properties) {
    Map<String, String> map = new HashMap<>();
    for (String key : properties.stringPropertyNames()) {
      map.put(key, properties.getProperty(key));
    }
    return map;
  }
}
