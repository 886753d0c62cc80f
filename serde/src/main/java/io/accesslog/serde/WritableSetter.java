package io.accesslog.serde;

import io.accesslog.batch.Decimals;
import io.accesslog.compat.DateCell;
import io.accesslog.compat.TimestampCell;
import io.accesslog.core.field.Value;
import io.accesslog.core.schema.ColumnType;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Puts values into one reused writable of the class that Hive expects for their type. */
final class WritableSetter {
  private static final HiveVarcharWritable EMPTY_VARCHAR = new HiveVarcharWritable();

  private final ColumnType type;
  private final Object writable;

  WritableSetter(ColumnType type) {
    this.type = type;
    writable = create(type);
  }

  @Nullable Object setOrNull(@Nullable Value value) {
    return value == null ? null : set(value);
  }

  Object set(Value value) {
    switch (type.kind()) {
      case INT:
        ((IntWritable) writable).set((int) value.whole());
        return writable;
      case BIGINT:
        ((LongWritable) writable).set(value.whole());
        return writable;
      case DOUBLE:
        ((DoubleWritable) writable).set(value.real());
        return writable;
      case TIMESTAMP:
        return ((TimestampCell) writable).set(value.whole(), value.nanos());
      case DATE:
        return ((DateCell) writable).set((int) value.whole());
      default:
        return setRarerType(value);
    }
  }

  private Object setRarerType(Value value) {
    switch (type.kind()) {
      case BOOLEAN:
        ((BooleanWritable) writable).set(value.whole() != 0);
        break;
      case TINYINT:
        ((ByteWritable) writable).set((byte) value.whole());
        break;
      case SMALLINT:
        ((ShortWritable) writable).set((short) value.whole());
        break;
      case FLOAT:
        ((FloatWritable) writable).set((float) value.real());
        break;
      case DECIMAL:
        Decimals.set((HiveDecimalWritable) writable, value, type);
        break;
      case BINARY:
        ((BytesWritable) writable).set(value.bytes(), value.start(), value.length());
        break;
      case VARCHAR:
        // This makes it forget the count of characters that it has cached.
        ((HiveVarcharWritable) writable).set(EMPTY_VARCHAR);
        setText(((HiveVarcharWritable) writable).getTextValue(), value);
        break;
      case CHAR:
        // A new one each time: Hive strips a CHAR's padding from its whole array, stale bytes too.
        HiveCharWritable padded = new HiveCharWritable();
        padded.set(setText((Text) writable, value).toString(), type.size());
        return padded;
      default:
        setText((Text) writable, value);
    }
    return writable;
  }

  private static Text setText(Text text, Value value) {
    text.set(value.bytes(), value.start(), value.length());
    return text;
  }

  private static Object create(ColumnType type) {
    switch (type.kind()) {
      case BOOLEAN:
        return new BooleanWritable();
      case TINYINT:
        return new ByteWritable();
      case SMALLINT:
        return new ShortWritable();
      case INT:
        return new IntWritable();
      case BIGINT:
        return new LongWritable();
      case FLOAT:
        return new FloatWritable();
      case DOUBLE:
        return new DoubleWritable();
      case DECIMAL:
        return new HiveDecimalWritable();
      case TIMESTAMP:
        return new TimestampCell();
      case DATE:
        return new DateCell();
      case BINARY:
        return new BytesWritable();
      case VARCHAR:
        return new HiveVarcharWritable();
      default:
        return new Text();
    }
  }
}
