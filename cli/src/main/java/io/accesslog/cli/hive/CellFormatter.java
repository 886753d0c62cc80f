package io.accesslog.cli.hive;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Hands over a result row cell by cell. Hive's default joins the cells with unescaped tabs, and its
 * JSON is not valid for every map key or for BINARY.
 */
public final class CellFormatter implements FetchFormatter<CellFormatter.Row> {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

  record Row(List<@Nullable String> cells) {}

  @Override
  public void initialize(Configuration conf, Properties properties) {}

  @Override
  public Row convert(Object row, ObjectInspector inspector) throws IOException {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<@Nullable String> cells = new ArrayList<>();
    for (StructField field : struct.getAllStructFieldRefs()) {
      cells.add(text(struct.getStructFieldData(row, field), field.getFieldObjectInspector()));
    }
    return new Row(cells);
  }

  private static @Nullable String text(@Nullable Object cell, ObjectInspector inspector)
      throws IOException {
    if (cell == null) {
      return null;
    }
    if (!(inspector instanceof PrimitiveObjectInspector primitive)) {
      StringWriter text = new StringWriter();
      try (JsonGenerator json = JSON.createGenerator(text)) {
        write(cell, inspector, json);
      }
      return text.toString();
    }
    Object value = primitive.getPrimitiveJavaObject(cell);
    if (value instanceof byte[] bytes) {
      return HexFormat.of().withUpperCase().formatHex(bytes);
    }
    return value == null ? null : value.toString();
  }

  private static void write(@Nullable Object cell, ObjectInspector inspector, JsonGenerator json)
      throws IOException {
    if (cell == null) {
      json.writeNull();
    } else if (inspector instanceof ListObjectInspector list) {
      json.writeStartArray();
      for (int i = 0; i < list.getListLength(cell); i++) {
        write(list.getListElement(cell, i), list.getListElementObjectInspector(), json);
      }
      json.writeEndArray();
    } else if (inspector instanceof MapObjectInspector map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.getMap(cell).entrySet()) {
        json.writeFieldName(String.valueOf(text(entry.getKey(), map.getMapKeyObjectInspector())));
        write(entry.getValue(), map.getMapValueObjectInspector(), json);
      }
      json.writeEndObject();
    } else if (inspector instanceof StructObjectInspector struct) {
      json.writeStartObject();
      for (StructField field : struct.getAllStructFieldRefs()) {
        json.writeFieldName(field.getFieldName());
        write(struct.getStructFieldData(cell, field), field.getFieldObjectInspector(), json);
      }
      json.writeEndObject();
    } else if (inspector instanceof UnionObjectInspector union) {
      json.writeStartObject();
      json.writeFieldName(Byte.toString(union.getTag(cell)));
      write(union.getField(cell), union.getObjectInspectors().get(union.getTag(cell)), json);
      json.writeEndObject();
    } else {
      CellKind.of(inspector.getTypeName()).write(text(cell, inspector), json);
    }
  }

  @Override
  public void close() {}
}
