package io.accesslog.serde;

import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.AbstractPrimitiveWritableObjectInspector;

/**
 * Answers a request for a copy with the value itself. Hive's vectorized scan copies each value of a
 * row, and before the next row copies that copy into its batch. It starts a SerDe of its own and
 * shows that one's inspector to no operator, so only there is this safe.
 */
final class LendingInspector extends AbstractPrimitiveWritableObjectInspector {
  private final PrimitiveObjectInspector standard;

  private LendingInspector(PrimitiveObjectInspector standard) {
    super(standard.getTypeInfo());
    this.standard = standard;
  }

  static ObjectInspector of(ObjectInspector standard) {
    return standard instanceof PrimitiveObjectInspector
        ? new LendingInspector((PrimitiveObjectInspector) standard)
        : standard;
  }

  @Override
  public Object copyObject(Object value) {
    return value;
  }

  @Override
  public Object getPrimitiveJavaObject(Object value) {
    return standard.getPrimitiveJavaObject(value);
  }
}
