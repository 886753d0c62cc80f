package io.accesslog.compat;

import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.WritableTimestampObjectInspector;

/**
 * A reusable timestamp writable. Its class changed in Hive 3.1 while its binary form did not, so it
 * is set from bytes, which also allocates nothing.
 */
public final class TimestampCell {
  private static final WritableTimestampObjectInspector INSPECTOR =
      PrimitiveObjectInspectorFactory.writableTimestampObjectInspector;

  private final byte[] encoded = new byte[16];
  private final Object writable = INSPECTOR.create(encoded, 0);

  /** Returns the writable, which holds this instant until the next call. */
  public Object set(long epochSecond, int nanos) {
    // Four bytes: a flag and the low 31 bits of the seconds. If flagged, a VInt follows with the
    // nanoseconds' digits reversed; if that is complemented, another with the seconds' high bits.
    boolean wide = epochSecond >> 31 != 0;
    int head = (int) epochSecond & Integer.MAX_VALUE;
    if (wide || nanos != 0) {
      head |= Integer.MIN_VALUE;
      int reversed = reverseNineDigits(nanos);
      int size = LazyBinaryUtils.writeVLongToByteArray(encoded, 4, wide ? ~reversed : reversed);
      if (wide) {
        LazyBinaryUtils.writeVLongToByteArray(encoded, 4 + size, epochSecond >> 31);
      }
    }
    encoded[0] = (byte) (head >>> 24);
    encoded[1] = (byte) (head >>> 16);
    encoded[2] = (byte) (head >>> 8);
    encoded[3] = (byte) head;
    return INSPECTOR.set(writable, encoded, 0);
  }

  private static int reverseNineDigits(int value) {
    int reversed = 0;
    for (int i = 0; i < 9; i++, value /= 10) {
      reversed = reversed * 10 + value % 10;
    }
    return reversed;
  }
}
