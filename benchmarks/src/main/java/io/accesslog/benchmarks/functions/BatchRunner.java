package io.accesslog.benchmarks.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch.DEFAULT_SIZE;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.stringTypeInfo;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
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

/** Calls a function on batches of one text column, by the expression that Hive picks for it. */
final class BatchRunner {
  static final int BATCHES = Inputs.ROWS / DEFAULT_SIZE;

  private final VectorExpression expression;
  private final BytesColumnVector[] inputs = new BytesColumnVector[BATCHES];
  private final VectorizedRowBatch batch = new VectorizedRowBatch(2);

  BatchRunner(Workload workload) throws HiveException {
    List<ExprNodeDesc> arguments = new ArrayList<>();
    arguments.add(new ExprNodeColumnDesc(stringTypeInfo, "text", "logs", false));
    workload.constants().forEach(constant -> arguments.add(new ExprNodeConstantDesc(constant)));
    ExprNodeDesc call = ExprNodeGenericFuncDesc.newInstance(workload.function(), arguments);
    expression = new VectorizationContext("benchmark", List.of("text")).getVectorExpression(call);
    batch.cols[1] = VectorizedBatchUtil.createColumnVector(call.getTypeInfo());
    for (int i = 0; i < BATCHES; i++) {
      inputs[i] = new BytesColumnVector();
      inputs[i].initBuffer();
      for (int row = 0; row < DEFAULT_SIZE; row++) {
        Object text = workload.columns().get(0).get(i * DEFAULT_SIZE + row);
        inputs[i].setVal(row, String.valueOf(text).getBytes(UTF_8));
      }
    }
  }

  ColumnVector evaluate(int index) throws HiveException {
    batch.cols[0] = inputs[index];
    batch.cols[1].reset();
    batch.size = DEFAULT_SIZE;
    expression.evaluate(batch);
    return batch.cols[1];
  }
}
