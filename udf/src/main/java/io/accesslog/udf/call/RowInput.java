package io.accesslog.udf.call;

import io.accesslog.compat.TimestampWritables;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Hands one row's value to an argument, through the engine's object inspector. */
final class RowInput {
  private enum Source {
    NULL,
    TEXT,
    JAVA_STRING,
    CHAR_OR_VARCHAR,
    INTEGER,
    TIMESTAMP,
    MAP,
    UNSUPPORTED
  }

  private final Argument argument;
  private final ObjectInspector inspector;
  private final Source source;

  RowInput(Argument argument, ObjectInspector inspector) {
    this.argument = argument;
    this.inspector = inspector;
    this.source = sourceOf(inspector);
  }

  static boolean canRead(Argument.Type type, ObjectInspector inspector) {
    switch (sourceOf(inspector)) {
      case NULL:
        return true;
      case INTEGER:
        return type == Argument.Type.INTEGER;
      case TIMESTAMP:
        return type == Argument.Type.TIME;
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        return type == Argument.Type.TEXT_MAP
            && canRead(Argument.Type.TEXT, map.getMapKeyObjectInspector())
            && canRead(Argument.Type.TEXT, map.getMapValueObjectInspector());
      case UNSUPPORTED:
        return false;
      default:
        return type == Argument.Type.TEXT || type == Argument.Type.TIME;
    }
  }

  /** Returns whether the argument can use the value. */
  boolean read(@Nullable Object value) {
    if (value == null) {
      return argument.acceptNull();
    }
    if (source == Source.TEXT) {
      Text text = ((StringObjectInspector) inspector).getPrimitiveWritableObject(value);
      return text == null
          ? argument.acceptNull()
          : argument.acceptText(text.getBytes(), 0, text.getLength());
    }
    return readOther(value);
  }

  private boolean readOther(Object value) {
    switch (source) {
      case JAVA_STRING:
        return readString(((StringObjectInspector) inspector).getPrimitiveJavaObject(value));
      case CHAR_OR_VARCHAR:
        return readChars(((PrimitiveObjectInspector) inspector).getPrimitiveWritableObject(value));
      case INTEGER:
        return argument.acceptInteger(
            PrimitiveObjectInspectorUtils.getLong(value, (PrimitiveObjectInspector) inspector));
      case TIMESTAMP:
        return readTimestamp(
            ((PrimitiveObjectInspector) inspector).getPrimitiveWritableObject(value));
      case MAP:
        return readMap((MapObjectInspector) inspector, value);
      default:
        return argument.acceptNull();
    }
  }

  private boolean readString(String value) {
    byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
    return argument.acceptText(bytes, 0, bytes.length);
  }

  private boolean readChars(Object writable) {
    Text text = ((HiveBaseCharWritable) writable).getTextValue();
    int end = text.getLength();
    if (writable instanceof HiveCharWritable) {
      end = CharPadding.start(text.getBytes(), 0, end);
    }
    return argument.acceptText(text.getBytes(), 0, end);
  }

  private boolean readTimestamp(@Nullable Object writable) {
    return writable == null
        ? argument.acceptNull()
        : argument.acceptTimestamp(
            TimestampWritables.epochSecond(writable), TimestampWritables.nanos(writable));
  }

  private boolean readMap(MapObjectInspector map, Object value) {
    Map<?, ?> entries = map.getMap(value);
    if (entries == null) {
      return argument.acceptNull();
    }
    TextArgument key = new TextArgument("key", false);
    TextArgument mapped = new TextArgument("value", false);
    RowInput keys = new RowInput(key, map.getMapKeyObjectInspector());
    RowInput values = new RowInput(mapped, map.getMapValueObjectInspector());
    Map<Text, Text> copy = new HashMap<>();
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      keys.read(entry.getKey());
      values.read(entry.getValue());
      if (key.isPresent() && mapped.isPresent()) {
        copy.put(copyOf(key), copyOf(mapped));
      }
    }
    return argument.acceptMap(copy);
  }

  private static Text copyOf(TextArgument text) {
    Text copy = new Text();
    copy.set(text.bytes(), text.start(), text.end() - text.start());
    return copy;
  }

  private static Source sourceOf(ObjectInspector inspector) {
    if (!(inspector instanceof PrimitiveObjectInspector)) {
      return inspector instanceof MapObjectInspector ? Source.MAP : Source.UNSUPPORTED;
    }
    PrimitiveObjectInspector primitive = (PrimitiveObjectInspector) inspector;
    PrimitiveCategory category = primitive.getPrimitiveCategory();
    switch (category) {
      case VOID:
        return Source.NULL;
      case STRING:
        return primitive.preferWritable() ? Source.TEXT : Source.JAVA_STRING;
      case CHAR:
      case VARCHAR:
        return Source.CHAR_OR_VARCHAR;
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return Source.INTEGER;
      case TIMESTAMP:
        return Source.TIMESTAMP;
      default:
        return Source.UNSUPPORTED;
    }
  }
}
