package io.accesslog.compat;

import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;

/**
 * Reads the instant that {@link TimestampCell} writes, from the writable of any engine. Spark has
 * only the older class, and never reaches the code that names the newer.
 */
public final class TimestampWritables {
  private TimestampWritables() {}

  public static long epochSecond(Object writable) {
    return writable instanceof TimestampWritable
        ? ((TimestampWritable) writable).getSeconds()
        : ((TimestampWritableV2) writable).getSeconds();
  }

  public static int nanos(Object writable) {
    return writable instanceof TimestampWritable
        ? ((TimestampWritable) writable).getNanos()
        : ((TimestampWritableV2) writable).getNanos();
  }
}
