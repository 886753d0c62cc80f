package io.accesslog.benchmarks.functions;

import static org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch.DEFAULT_SIZE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMap;

/** Calls a function on batches, by the expression that Hive picks for it. */
final class BatchRunner {
  private static final HiveConf CONF = new HiveConf();

  private final VectorExpression expression;
  private final ColumnVector[][] inputs;
  private final VectorizedRowBatch batch;
  private final int rows;

  BatchRunner(Workload workload) throws HiveException {
    List<String> names = workload.columnNames();
    List<ExprNodeDesc> arguments = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      arguments.add(
          new ExprNodeColumnDesc(workload.type(column), names.get(column), "logs", false));
    }
    for (Object constant : workload.constants()) {
      arguments.add(constant(constant));
    }
    VectorizationContext context = new VectorizationContext("benchmark", names, CONF);
    expression =
        context.getVectorExpression(
            ExprNodeGenericFuncDesc.newInstance(workload.function(), arguments));
    VectorExpression.doTransientInit(expression, CONF);

    String[] scratch = context.getScratchColumnTypeNames();
    batch = new VectorizedRowBatch(names.size() + scratch.length);
    for (int i = 0; i < scratch.length; i++) {
      batch.cols[names.size() + i] = VectorizedBatchUtil.createColumnVector(scratch[i]);
      batch.cols[names.size() + i].init();
    }
    rows = workload.rows();
    inputs = new ColumnVector[(rows + DEFAULT_SIZE - 1) / DEFAULT_SIZE][names.size()];
    for (int i = 0; i < inputs.length; i++) {
      for (int column = 0; column < names.size(); column++) {
        inputs[i][column] = workload.vector(column, i * DEFAULT_SIZE, size(i));
      }
    }
  }

  int count() {
    return inputs.length;
  }

  ColumnVector evaluate(int index) throws HiveException {
    System.arraycopy(inputs[index], 0, batch.cols, 0, inputs[index].length);
    for (int column = inputs[index].length; column < batch.numCols; column++) {
      batch.cols[column].reset();
    }
    batch.size = size(index);
    expression.evaluate(batch);
    return batch.cols[expression.getOutputColumnNum()];
  }

  private int size(int index) {
    return Math.min(DEFAULT_SIZE, rows - index * DEFAULT_SIZE);
  }

  private static ExprNodeDesc constant(Object value) throws HiveException {
    if (!(value instanceof Map<?, ?> map)) {
      return new ExprNodeConstantDesc(value);
    }
    List<ExprNodeDesc> entries = new ArrayList<>();
    map.forEach(
        (key, mapped) -> {
          entries.add(new ExprNodeConstantDesc(key));
          entries.add(new ExprNodeConstantDesc(mapped));
        });
    return ExprNodeGenericFuncDesc.newInstance(new GenericUDFMap(), entries);
  }
}
