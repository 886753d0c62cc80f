package io.accesslog.cli.hive;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Hands over a result row cell by cell. Hive's default joins the cells with unescaped tabs. */
public final class CellFormatter implements FetchFormatter<CellFormatter.Row> {
  record Row(List<@Nullable String> cells) {}

  @Override
  public void initialize(Configuration conf, Properties properties) {}

  @Override
  public Row convert(Object row, ObjectInspector inspector) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<@Nullable String> cells = new ArrayList<>();
    for (StructField field : struct.getAllStructFieldRefs()) {
      cells.add(text(struct.getStructFieldData(row, field), field.getFieldObjectInspector()));
    }
    return new Row(cells);
  }

  private static @Nullable String text(@Nullable Object cell, ObjectInspector inspector) {
    if (cell == null) {
      return null;
    }
    if (!(inspector instanceof PrimitiveObjectInspector primitive)) {
      return SerDeUtils.getJSONString(cell, inspector);
    }
    Object value = primitive.getPrimitiveJavaObject(cell);
    if (value instanceof byte[] bytes) {
      return HexFormat.of().withUpperCase().formatHex(bytes);
    }
    return value == null ? null : value.toString();
  }

  @Override
  public void close() {}
}
