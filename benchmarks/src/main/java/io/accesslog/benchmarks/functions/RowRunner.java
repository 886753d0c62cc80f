package io.accesslog.benchmarks.functions;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableLongObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableStringObjectInspector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Calls a function a row at a time, on writables, as Hive's row mode does. */
final class RowRunner {
  private final GenericUDF function;
  private final DeferredObject[] arguments;
  private int row;

  RowRunner(Workload workload) throws HiveException {
    List<ObjectInspector> inspectors = new ArrayList<>();
    List<DeferredObject> values = new ArrayList<>();
    for (List<@Nullable Object> column : workload.columns()) {
      inspectors.add(
          column.get(0) instanceof Long
              ? writableLongObjectInspector
              : writableStringObjectInspector);
      values.add(new Cell(column.stream().map(RowRunner::writable).toArray()));
    }
    for (Object constant : workload.constants()) {
      ConstantObjectInspector inspector = constant(constant);
      inspectors.add(inspector);
      values.add(new DeferredJavaObject(inspector.getWritableConstantValue()));
    }
    function = workload.function();
    function.initialize(inspectors.toArray(ObjectInspector[]::new));
    arguments = values.toArray(DeferredObject[]::new);
  }

  @Nullable Object evaluate(int index) throws HiveException {
    row = index;
    return function.evaluate(arguments);
  }

  private static @Nullable Object writable(@Nullable Object value) {
    if (value instanceof Long number) {
      return new LongWritable(number);
    }
    return value == null ? null : new Text(value.toString());
  }

  private static ConstantObjectInspector constant(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Text, Text> entries = new HashMap<>();
      map.forEach(
          (key, mapped) -> entries.put(new Text(key.toString()), new Text(mapped.toString())));
      return ObjectInspectorFactory.getStandardConstantMapObjectInspector(
          writableStringObjectInspector, writableStringObjectInspector, entries);
    }
    return getPrimitiveWritableConstantObjectInspector(
        TypeInfoFactory.stringTypeInfo, new Text(value.toString()));
  }

  private final class Cell implements DeferredObject {
    private final @Nullable Object[] column;

    Cell(@Nullable Object[] column) {
      this.column = column;
    }

    @Override
    public void prepare(int version) {}

    @Override
    public @Nullable Object get() {
      return column[row];
    }
  }
}
