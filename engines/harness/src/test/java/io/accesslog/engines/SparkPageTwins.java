package io.accesslog.engines;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/** The Python of docs/spark.md, in Java. Each runs inside Spark, with its paths below a root. */
public final class SparkPageTwins {
  private SparkPageTwins() {}

  public static Dataset<Row> opening(SparkSession spark, String root) {
    Dataset<Row> logs = spark.read().format("accesslog").load(root + "/logs/nginx");
    return logs.where("status >= 400").groupBy("request_path", "status").count();
  }

  public static Dataset<Row> withSchema(SparkSession spark, String root) {
    return spark
        .read()
        .format("accesslog")
        .option("log.format", "combined")
        .schema("event_time TIMESTAMP, status INT, arg_q STRING, parse_error STRING")
        .load(root + "/logs/nginx/access.log*")
        .select("status", "arg_q", "_metadata.file_path");
  }

  public static Dataset<Row> stream(SparkSession spark, String root) throws Exception {
    Dataset<Row> stream =
        spark
            .readStream()
            .format("accesslog")
            .option("log.format", "combined")
            .load(root + "/logs/nginx");
    SparkCalls.withCheckpoint(
            stream.where("parse_error IS NULL").writeStream(), root + "/lake/checkpoint")
        .format("parquet")
        .trigger(Trigger.AvailableNow())
        .start(root + "/lake/access")
        .awaitTermination();
    return spark
        .read()
        .parquet(root + "/lake/access")
        .selectExpr("count(*)", "sum(body_bytes_sent)");
  }
}
