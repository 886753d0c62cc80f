package io.accesslog.udf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaLongObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Calls functions with strings, numbers and nulls, which stand for NULL strings. */
final class Calls {
  private Calls() {}

  /** The result, which must be the same for constant writables as for Java objects in columns. */
  static Object call(GenericUDF function, Object... arguments) throws HiveException {
    Object onColumns = evaluate(function, prepareForColumns(function, arguments), arguments);
    Object[] writables = Stream.of(arguments).map(Calls::writable).toArray();
    assertThat(evaluate(function, prepareForConstants(function, arguments), writables))
        .as("%s as constants", Arrays.toString(arguments))
        .isEqualTo(onColumns);
    return onColumns;
  }

  static ObjectInspector prepareForColumns(GenericUDF function, Object... arguments)
      throws UDFArgumentException {
    return function.initialize(
        Stream.of(arguments)
            .map(
                value ->
                    value instanceof Number ? javaLongObjectInspector : javaStringObjectInspector)
            .toArray(ObjectInspector[]::new));
  }

  static ObjectInspector prepareForConstants(GenericUDF function, Object... arguments)
      throws UDFArgumentException {
    return function.initialize(
        Stream.of(arguments).map(Calls::constant).toArray(ObjectInspector[]::new));
  }

  static Object evaluate(GenericUDF function, ObjectInspector result, Object... arguments)
      throws HiveException {
    DeferredObject[] values =
        Stream.of(arguments)
            .map(value -> value instanceof Number number ? (Object) number.longValue() : value)
            .map(DeferredJavaObject::new)
            .toArray(DeferredObject[]::new);
    Object value =
        ((PrimitiveObjectInspector) result).getPrimitiveJavaObject(function.evaluate(values));
    return value instanceof Timestamp time
        ? Instant.ofEpochSecond(time.toEpochSecond(), time.getNanos())
        : value;
  }

  private static ObjectInspector constant(Object value) {
    return getPrimitiveWritableConstantObjectInspector(
        value instanceof Number ? TypeInfoFactory.longTypeInfo : TypeInfoFactory.stringTypeInfo,
        writable(value));
  }

  private static Object writable(Object value) {
    if (value instanceof Number number) {
      return new LongWritable(number.longValue());
    }
    return value == null ? null : new Text(((String) value).getBytes(UTF_8));
  }
}
