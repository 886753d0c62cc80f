package io.accesslog.benchmarks.lines;

import java.util.List;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Reads every column of any SerDe through its object inspector, as Hive's operators do. */
final class RowScan implements Scan {
  private final AbstractSerDe serde;
  private final Text[] lines;
  private final StructObjectInspector inspector;
  private final StructField[] fields;
  private final ValueReader[] readers;

  private interface ValueReader {
    @Nullable Object read(Object data);
  }

  RowScan(AbstractSerDe serde, List<Text> lines) throws SerDeException {
    this.serde = serde;
    this.lines = lines.toArray(Text[]::new);
    inspector = (StructObjectInspector) serde.getObjectInspector();
    fields = inspector.getAllStructFieldRefs().toArray(StructField[]::new);
    readers =
        inspector.getAllStructFieldRefs().stream()
            .map(field -> reader(field.getFieldObjectInspector()))
            .toArray(ValueReader[]::new);
  }

  @Override
  public void run(Sink sink) throws SerDeException {
    for (Text line : lines) {
      read(line, sink);
    }
  }

  private void read(Text line, Sink sink) throws SerDeException {
    Object row = serde.deserialize(line);
    for (int column = 0; column < fields.length; column++) {
      Object data = inspector.getStructFieldData(row, fields[column]);
      sink.accept(data == null ? null : readers[column].read(data));
    }
  }

  /** Each SerDe gives a value in the form that it prefers, so none pays for a conversion. */
  private static ValueReader reader(ObjectInspector inspector) {
    if (inspector instanceof PrimitiveObjectInspector primitive) {
      return primitive.preferWritable()
          ? primitive::getPrimitiveWritableObject
          : primitive::getPrimitiveJavaObject;
    }
    return inspector instanceof ListObjectInspector list
        ? list::getList
        : ((MapObjectInspector) inspector)::getMap;
  }
}
