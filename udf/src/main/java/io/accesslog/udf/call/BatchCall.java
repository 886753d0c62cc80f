package io.accesslog.udf.call;

import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Runs a function's body over the selected rows of a batch. */
final class BatchCall {
  private final Body body;
  private final Result result = new Result();

  // Not an array: setting up a loop over one input for each row costs a fifth of a quick function.
  private final BatchInput first;
  private final @Nullable BatchInput second;
  private final @Nullable BatchInput third;
  private boolean alwaysNull;

  /** Takes one to three columns, then constants that were checked when the query was compiled. */
  BatchCall(LogFunction function, int columns, Object[] constants) {
    Parameters parameters = new Parameters();
    body = function.define(parameters);
    first = new BatchInput(parameters.all.get(0));
    second = columns > 1 ? new BatchInput(parameters.all.get(1)) : null;
    third = columns > 2 ? new BatchInput(parameters.all.get(2)) : null;
    for (int i = 0; i < constants.length; i++) {
      alwaysNull |= !acceptConstant(parameters.all.get(columns + i), constants[i]);
    }
  }

  void setInput(int index, ColumnVector column) {
    Objects.requireNonNull(index == 0 ? first : index == 1 ? second : third).begin(column);
  }

  void project(VectorizedRowBatch batch, ColumnVector output) throws HiveException {
    if (output instanceof BytesColumnVector) {
      ((BytesColumnVector) output).initBuffer();
      result.clear();
    }
    if (batch.size == 0) {
      return;
    }
    output.isRepeating = allRepeating();
    int size = output.isRepeating ? 1 : batch.size;
    boolean selecting = batch.selectedInUse && !output.isRepeating;
    for (int i = 0; i < size; i++) {
      int row = selecting ? batch.selected[i] : i;
      // Scratch columns are shared between expressions, so every row's flag is written.
      if (evaluate(row)) {
        output.isNull[row] = false;
        write(output, row);
      } else {
        output.isNull[row] = true;
        output.noNulls = false;
      }
    }
  }

  void filter(VectorizedRowBatch batch) throws HiveException {
    if (allRepeating()) {
      if (batch.size > 0 && !isTrue(0)) {
        batch.size = 0;
      }
      return;
    }
    int kept = 0;
    for (int i = 0; i < batch.size; i++) {
      int row = batch.selectedInUse ? batch.selected[i] : i;
      if (isTrue(row)) {
        batch.selected[kept++] = row;
      }
    }
    batch.selectedInUse |= kept < batch.size;
    batch.size = kept;
  }

  private boolean allRepeating() {
    return first.isRepeating()
        && (second == null || second.isRepeating())
        && (third == null || third.isRepeating());
  }

  private boolean isTrue(int row) throws HiveException {
    return evaluate(row) && result.number != 0;
  }

  private boolean evaluate(int row) throws HiveException {
    return first.accept(row)
        && (second == null || second.accept(row))
        && (third == null || third.accept(row))
        && !alwaysNull
        && body.evaluate(result);
  }

  private void write(ColumnVector output, int row) {
    if (output instanceof BytesColumnVector) {
      writeText((BytesColumnVector) output, row);
    } else if (output instanceof LongColumnVector) {
      ((LongColumnVector) output).vector[row] = result.number;
    } else {
      TimestampColumnVector times = (TimestampColumnVector) output;
      times.time[row] = result.number * 1000 + result.nanos / 1_000_000;
      times.nanos[row] = result.nanos;
    }
  }

  private void writeText(BytesColumnVector output, int row) {
    int length = result.end - result.start;
    if (result.ownsText()) {
      output.setRef(row, result.bytes, result.start, length);
    } else {
      // A copy, since the input may be a scratch column that a later expression overwrites.
      output.setVal(row, result.bytes, result.start, length);
    }
  }

  private static boolean acceptConstant(Argument argument, Object constant) {
    if (constant instanceof byte[]) {
      return argument.acceptText((byte[]) constant, 0, ((byte[]) constant).length);
    }
    return constant instanceof Number
        ? argument.acceptInteger(((Number) constant).longValue())
        : argument.acceptNull();
  }
}
