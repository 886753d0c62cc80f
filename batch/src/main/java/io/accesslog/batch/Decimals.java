package io.accesslog.batch;

import io.accesslog.core.field.Value;
import io.accesslog.core.schema.ColumnType;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** How a value becomes a DECIMAL, in a batch or in a row. */
public final class Decimals {
  private Decimals() {}

  public static void set(HiveDecimalWritable decimal, Value value, ColumnType type) {
    decimal.setFromBytes(value.bytes(), value.start(), value.length());
    decimal.mutateEnforcePrecisionScale(type.size(), type.scale());
  }
}
