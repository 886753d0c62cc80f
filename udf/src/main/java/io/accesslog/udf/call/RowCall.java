package io.accesslog.udf.call;

import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.getWritableObjectInspector;

import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** One use of a function in a query: checked when the query is compiled, then run row by row. */
final class RowCall {
  private final String name;
  private final Body body;
  private final Result result = new Result();
  private final RowOutput output;

  /** Null where the argument is a constant, which is read only once. */
  private final @Nullable RowInput[] inputs;

  private boolean alwaysNull;

  RowCall(LogFunction function, ObjectInspector[] inspectors) throws UDFArgumentException {
    Parameters parameters = new Parameters();
    name = function.getFuncName();
    body = function.define(parameters);
    output = RowOutput.of(function.resultType());
    checkCount(parameters, inspectors.length);
    inputs = new RowInput[inspectors.length];
    for (int i = 0; i < inspectors.length; i++) {
      bind(i, parameters.all.get(i), inspectors[i]);
    }
  }

  ObjectInspector resultInspector() {
    return output.inspector;
  }

  @Nullable Object evaluate(DeferredObject[] values) throws HiveException {
    if (alwaysNull) {
      return null;
    }
    for (int i = 0; i < inputs.length; i++) {
      RowInput input = inputs[i];
      if (input != null && !input.read(values[i].get())) {
        return null;
      }
    }
    result.clear();
    return body.evaluate(result) ? output.write(result) : null;
  }

  private void checkCount(Parameters parameters, int given) throws UDFArgumentException {
    int most = parameters.all.size();
    if (given < parameters.required || given > most) {
      String range = parameters.required == most ? "" : parameters.required + " to ";
      String noun = most == 1 ? " argument" : " arguments";
      throw new UDFArgumentLengthException(
          name + " takes " + range + most + noun + ", but got " + given);
    }
  }

  private void bind(int index, Argument argument, ObjectInspector inspector)
      throws UDFArgumentException {
    if (!RowInput.canRead(argument.type, inspector)) {
      throw refuse(
          index,
          argument,
          "expected " + argument.type.description + ", but got " + inspector.getTypeName());
    }
    if (!(inspector instanceof ConstantObjectInspector)) {
      inputs[index] = new RowInput(argument, inspector);
      return;
    }
    Object constant = ((ConstantObjectInspector) inspector).getWritableConstantValue();
    if (!new RowInput(argument, getWritableObjectInspector(inspector)).read(constant)) {
      String mistake = argument.mistake();
      if (mistake != null) {
        throw refuse(index, argument, mistake);
      }
      alwaysNull = true;
    }
  }

  private UDFArgumentException refuse(int index, Argument argument, String reason) {
    return new UDFArgumentTypeException(
        index,
        "Invalid argument " + (index + 1) + " (" + argument.name + ") of " + name + ": " + reason);
  }
}
