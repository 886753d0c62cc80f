package io.accesslog.engines.inside;

import static java.util.stream.Collectors.joining;

import java.sql.Timestamp;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A local Spark 3 or 4, on one core, that keeps all its files in the working directory. */
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] args) {
    StatementLoop.serve(
        () -> {
          SparkSession spark = start();
          return sql -> execute(spark, sql);
        });
  }

  private static SparkSession start() {
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.shuffle.partitions", "1")
            .config(
                "spark.hadoop.hive.exec.scratchdir", System.getProperty("java.io.tmpdir") + "/hive")
            .config(
                "spark.hadoop.javax.jdo.option.ConnectionURL",
                "jdbc:derby:memory:metastore;create=true")
            .getOrCreate();
    spark.sparkContext().setLogLevel("WARN");
    return spark;
  }

  /** {@code JAVA CLASS METHOD TEXT} gives the rows of a static method of a session and a string. */
  private static Dataset<?> plan(SparkSession spark, String statement)
      throws ReflectiveOperationException {
    if (!statement.startsWith("JAVA ")) {
      return spark.sql(statement);
    }
    String[] words = statement.split(" ", 4);
    return (Dataset<?>)
        Class.forName(words[1])
            .getMethod(words[2], SparkSession.class, String.class)
            .invoke(null, spark, words[3]);
  }

  private static List<String> execute(SparkSession spark, String statement)
      throws ReflectiveOperationException {
    return plan(spark, statement).toDF().collectAsList().stream()
        .map(
            row ->
                IntStream.range(0, row.length())
                    .mapToObj(i -> cell(row.get(i)))
                    .collect(joining("\t")))
        .toList();
  }

  /** Prints a value as Hive does, so that one expected result serves both. */
  private static String cell(@Nullable Object value) {
    if (value instanceof Timestamp timestamp) {
      return timestamp.toString().replaceFirst("\\.0$", "");
    }
    return value == null ? "NULL" : value.toString();
  }
}
