package io.accesslog.udf.call;

import io.accesslog.compat.TimestampCell;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Turns a result into a writable, which is reused and so lasts until the next row. */
abstract class RowOutput {
  final ObjectInspector inspector;

  private RowOutput(ObjectInspector inspector) {
    this.inspector = inspector;
  }

  abstract Object write(Result result);

  static RowOutput of(Result.Type type) {
    switch (type) {
      case STRING:
        return new Strings();
      case BIGINT:
        return new Longs();
      case BOOLEAN:
        return new Booleans();
      case TIMESTAMP:
        return new Timestamps();
    }
    throw new AssertionError(type);
  }

  private static final class Strings extends RowOutput {
    private final Text text = new Text();

    Strings() {
      super(PrimitiveObjectInspectorFactory.writableStringObjectInspector);
    }

    @Override
    Object write(Result result) {
      text.set(result.bytes, result.start, result.end - result.start);
      return text;
    }
  }

  private static final class Longs extends RowOutput {
    private final LongWritable number = new LongWritable();

    Longs() {
      super(PrimitiveObjectInspectorFactory.writableLongObjectInspector);
    }

    @Override
    Object write(Result result) {
      number.set(result.number);
      return number;
    }
  }

  private static final class Booleans extends RowOutput {
    private final BooleanWritable truth = new BooleanWritable();

    Booleans() {
      super(PrimitiveObjectInspectorFactory.writableBooleanObjectInspector);
    }

    @Override
    Object write(Result result) {
      truth.set(result.number != 0);
      return truth;
    }
  }

  private static final class Timestamps extends RowOutput {
    private final TimestampCell cell = new TimestampCell();

    Timestamps() {
      super(PrimitiveObjectInspectorFactory.writableTimestampObjectInspector);
    }

    @Override
    Object write(Result result) {
      return cell.set(result.number, result.nanos);
    }
  }
}
