package io.accesslog.compat;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * A reusable date writable. Its class changed in Hive 3.1; both take a day number, free of zones.
 */
public final class DateCell {
  private static final Class<?> WRITABLE_CLASS =
      PrimitiveObjectInspectorFactory.writableDateObjectInspector
          .getTypeInfo()
          .getPrimitiveWritableClass();
  private static final MethodHandle SET_DAY = daySetter();

  private final Object writable = ReflectionUtils.newInstance(WRITABLE_CLASS, null);
  private long day = Long.MIN_VALUE;

  /** Returns the writable, which holds this day since 1970-01-01 until the next call. */
  public Object set(int epochDay) {
    // Hive 3.1 and later allocate on each set, and neighbouring rows mostly have the same day.
    if (epochDay == day) {
      return writable;
    }
    day = epochDay;
    try {
      SET_DAY.invokeExact(writable, epochDay);
    } catch (Throwable e) {
      throw new LinkageError("Cannot set a " + WRITABLE_CLASS.getName(), e);
    }
    return writable;
  }

  private static MethodHandle daySetter() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(WRITABLE_CLASS, "set", MethodType.methodType(void.class, int.class))
          .asType(MethodType.methodType(void.class, Object.class, int.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot set a " + WRITABLE_CLASS.getName(), e);
    }
  }
}
