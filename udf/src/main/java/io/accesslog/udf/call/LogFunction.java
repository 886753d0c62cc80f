package io.accesslog.udf.call;

import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * A deterministic SQL function, named by its {@link Description}. A subclass has no fields: plans
 * travel by Kryo, so all state belongs to the body that {@link #define} returns.
 */
public abstract class LogFunction extends GenericUDF {
  private transient @Nullable RowCall call;

  protected Result.Type resultType() {
    return Result.Type.STRING;
  }

  /** Declares the parameters, and returns logic for one thread that reads them. */
  protected abstract Body define(Parameters parameters);

  @Override
  public final ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    call = new RowCall(this, arguments);
    return call.resultInspector();
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    return Objects.requireNonNull(call, "not initialized").evaluate(arguments);
  }

  @Override
  public final String getDisplayString(String[] children) {
    return getStandardDisplayString(getFuncName(), children);
  }

  @Override
  protected final String getFuncName() {
    return getClass().getAnnotation(Description.class).name();
  }
}
