package io.accesslog.udf.call;

import io.accesslog.compat.PortableVectorExpression;
import java.util.StringJoiner;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.ArgumentType;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.InputExpressionType;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.Mode;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * A function as a native vector expression, for calls whose first arguments are columns and whose
 * others are constants. Hive runs any other call through its adaptor, on the row path.
 *
 * <p>Hive needs a subclass for each shape of call, with exactly two public constructors: one
 * without parameters, and one that takes each argument and then the output column.
 */
public abstract class VectorCall extends PortableVectorExpression {
  /** Stands for any column or constant in a constructor without parameters. */
  protected static final int UNSET = -1;

  private static final long serialVersionUID = 1L;

  private final LogFunction function;
  private final Object[] constants;
  private transient @Nullable BatchCall call;

  protected VectorCall(LogFunction function, int column, int output, Object... constants) {
    this(function, new int[] {column}, output, constants);
  }

  protected VectorCall(LogFunction function, int[] columns, int output, Object... constants) {
    super(columns, output);
    this.function = function;
    this.constants = constants.clone();
  }

  /** A filter drops the rows that are not true, and has no output column. */
  protected boolean isFilter() {
    return false;
  }

  @Override
  public final void evaluate(VectorizedRowBatch batch) throws HiveException {
    evaluateChildren(batch);
    if (call == null) {
      call = new BatchCall(function, inputCount(), constants);
    }
    for (int i = 0; i < inputCount(); i++) {
      call.setInput(i, batch.cols[inputColumn(i)]);
    }
    if (isFilter()) {
      call.filter(batch);
    } else {
      call.project(batch, batch.cols[getOutputColumnNum()]);
    }
  }

  @Override
  public final VectorExpressionDescriptor.Descriptor getDescriptor() {
    int count = inputCount() + constants.length;
    VectorExpressionDescriptor.Builder builder =
        new VectorExpressionDescriptor.Builder()
            .setMode(isFilter() ? Mode.FILTER : Mode.PROJECTION)
            .setNumArguments(count);
    Parameters parameters = new Parameters();
    function.define(parameters);
    for (int i = 0; i < count; i++) {
      builder.setArgumentType(i, family(parameters.all.get(i).type));
      builder.setInputExpressionType(
          i, i < inputCount() ? InputExpressionType.COLUMN : InputExpressionType.SCALAR);
    }
    return builder.build();
  }

  private static ArgumentType family(Argument.Type type) {
    switch (type) {
      case TEXT:
        return ArgumentType.STRING_FAMILY;
      case TIME:
        return ArgumentType.STRING_DATETIME_FAMILY;
      case INTEGER:
        return ArgumentType.INT_FAMILY;
      case TEXT_MAP:
        return ArgumentType.MAP;
    }
    throw new AssertionError(type);
  }

  @Override
  public final String vectorExpressionParameters() {
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < inputCount(); i++) {
      text.add("col " + inputColumn(i));
    }
    for (Object constant : constants) {
      text.add(
          "val " + (constant instanceof byte[] ? displayUtf8Bytes((byte[]) constant) : constant));
    }
    return text.toString();
  }
}
