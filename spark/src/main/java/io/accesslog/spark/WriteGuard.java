package io.accesslog.spark;

import java.util.List;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import scala.collection.Iterable;

/**
 * Refuses INSERT while it is planned. Spark would empty the table's folder first, and only then ask
 * the format for a writer. This must hold without the extension, so the source installs it.
 */
final class WriteGuard extends Rule<LogicalPlan> {
  private static final WriteGuard INSTANCE = new WriteGuard();

  private WriteGuard() {}

  @SuppressWarnings("unchecked")
  static synchronized void install(SparkSession spark) {
    ExperimentalMethods hooks = spark.experimental();
    List<Object> rules =
        ScalaBridge.toList((Iterable<Object>) ScalaBridge.call(hooks, "extraOptimizations"));
    if (!rules.contains(INSTANCE)) {
      rules.add(INSTANCE);
      ScalaBridge.call(hooks, "extraOptimizations_$eq", ScalaBridge.toSeq(rules));
    }
  }

  static UnsupportedOperationException refusal() {
    return new UnsupportedOperationException(
        "The accesslog source only reads logs. Write rows in another format, such as Parquet.");
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (plan instanceof InsertIntoHadoopFsRelationCommand
        && ((InsertIntoHadoopFsRelationCommand) plan).fileFormat() instanceof AccessLogFileFormat) {
      throw refusal();
    }
    return plan;
  }
}
