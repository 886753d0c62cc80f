package io.accesslog.spark;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows Spark one vector of a batch. Its strings last until the batch is filled again. */
final class SparkVector extends org.apache.spark.sql.vectorized.ColumnVector {
  private final ColumnVector vector;

  /** An array's elements, or a map's keys and values. */
  private final SparkVector[] children;

  SparkVector(DataType type, ColumnVector vector) {
    super(type);
    this.vector = vector;
    if (vector instanceof ListColumnVector) {
      DataType element = ((ArrayType) type).elementType();
      children = new SparkVector[] {new SparkVector(element, ((ListColumnVector) vector).child)};
    } else if (vector instanceof MapColumnVector) {
      children =
          new SparkVector[] {
            new SparkVector(DataTypes.StringType, ((MapColumnVector) vector).keys),
            new SparkVector(DataTypes.StringType, ((MapColumnVector) vector).values)
          };
    } else {
      children = new SparkVector[0];
    }
  }

  @Override
  public boolean isNullAt(int row) {
    return vector.isNull[row];
  }

  @Override
  public boolean hasNull() {
    return !vector.noNulls;
  }

  @Override
  public int numNulls() {
    int count = 0;
    for (boolean isNull : vector.isNull) {
      count += isNull ? 1 : 0;
    }
    return count;
  }

  @Override
  public boolean getBoolean(int row) {
    return whole(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) whole(row);
  }

  @Override
  public short getShort(int row) {
    return (short) whole(row);
  }

  @Override
  public int getInt(int row) {
    return (int) whole(row);
  }

  @Override
  public long getLong(int row) {
    if (vector instanceof TimestampColumnVector) {
      TimestampColumnVector times = (TimestampColumnVector) vector;
      return times.time[row] * 1000 + times.nanos[row] / 1000 % 1000;
    }
    return whole(row);
  }

  @Override
  public float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public double getDouble(int row) {
    return ((DoubleColumnVector) vector).vector[row];
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    HiveDecimalWritable value = ((DecimalColumnVector) vector).vector[row];
    return precision <= Decimal.MAX_LONG_DIGITS()
        ? Decimal.createUnsafe(value.serialize64(scale), precision, scale)
        : Decimal.apply(value.getHiveDecimal().bigDecimalValue(), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    BytesColumnVector text = (BytesColumnVector) vector;
    return isNullAt(row)
        ? null
        : UTF8String.fromBytes(text.vector[row], text.start[row], text.length[row]);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    int start = bytes.start[row];
    return isNullAt(row)
        ? null
        : Arrays.copyOfRange(bytes.vector[row], start, start + bytes.length[row]);
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    return isNullAt(row) ? null : new ColumnarArray(children[0], offset(row), length(row));
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    return isNullAt(row)
        ? null
        : new ColumnarMap(children[0], children[1], offset(row), length(row));
  }

  @Override
  public SparkVector getChild(int ordinal) {
    return children[ordinal];
  }

  @Override
  public void close() {}

  private long whole(int row) {
    return ((LongColumnVector) vector).vector[row];
  }

  private int offset(int row) {
    return (int) ((MultiValuedColumnVector) vector).offsets[row];
  }

  private int length(int row) {
    return (int) ((MultiValuedColumnVector) vector).lengths[row];
  }
}
