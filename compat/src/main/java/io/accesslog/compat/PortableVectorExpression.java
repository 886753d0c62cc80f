package io.accesslog.compat;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;

/**
 * A vector expression that knows its columns on every Hive version. Hive 3 has no constructor in
 * common with Hive 4 that takes them. Hive 4 keeps them in public fields, which its window operator
 * renumbers at run time, so there those fields are the truth.
 */
public abstract class PortableVectorExpression extends VectorExpression {
  private static final long serialVersionUID = 1L;

  private static final boolean HIVE_KEEPS_COLUMNS =
      Arrays.stream(VectorExpression.class.getFields())
          .anyMatch(field -> field.getName().equals("inputColumnNum"));

  private final int[] ownInputs;
  private final int ownOutput;

  protected PortableVectorExpression(int[] inputs, int output) {
    ownInputs = inputs.clone();
    ownOutput = output;
    if (HIVE_KEEPS_COLUMNS) {
      System.arraycopy(inputs, 0, inputColumnNum, 0, inputs.length);
      outputColumnNum = output;
    }
  }

  protected final int inputCount() {
    return ownInputs.length;
  }

  protected final int inputColumn(int index) {
    return HIVE_KEEPS_COLUMNS ? inputColumnNum[index] : ownInputs[index];
  }

  @Override
  public final int getOutputColumnNum() {
    return HIVE_KEEPS_COLUMNS ? outputColumnNum : ownOutput;
  }
}
