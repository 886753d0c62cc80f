package io.accesslog.engines;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/** The Python of docs/spark.md, in Java. Each runs inside Spark, with its paths below a root. */
public final class SparkPageTwins {
  /** The page's code, but for white space, and the rows that it gives. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Twin {
    String python();

    String[] rows();
  }

  private SparkPageTwins() {}

  @Twin(
      python =
          """
          logs = spark.read.format("accesslog").load("/logs/nginx")
          errors = logs.where("status >= 400").groupBy("request_path", "status").count()
          errors.show()""",
      rows = {"NULL\t400\t1", "/about\t404\t1"})
  public static Dataset<Row> opening(SparkSession spark, String root) {
    Dataset<Row> logs = spark.read().format("accesslog").load(root + "/logs/nginx");
    return logs.where("status >= 400").groupBy("request_path", "status").count();
  }

  @Twin(
      python =
          """
          logs = (spark.read.format("accesslog").option("log.format", "combined")
            .schema("event_time TIMESTAMP, status INT, arg_q STRING, parse_error STRING")
            .load("/logs/nginx/access.log*"))
          logs.select("status", "arg_q", "_metadata.file_path").show()""",
      rows = {
        "200\tcafé\tfile:/logs/nginx/access.log",
        "302\tNULL\tfile:/logs/nginx/access.log",
        "400\tNULL\tfile:/logs/nginx/access.log",
        "404\tNULL\tfile:/logs/nginx/access.log"
      })
  public static Dataset<Row> withSchema(SparkSession spark, String root) {
    return spark
        .read()
        .format("accesslog")
        .option("log.format", "combined")
        .schema("event_time TIMESTAMP, status INT, arg_q STRING, parse_error STRING")
        .load(root + "/logs/nginx/access.log*")
        .select("status", "arg_q", "_metadata.file_path");
  }

  @Twin(
      python =
          """
          stream = spark.readStream.format("accesslog").option("log.format", "combined")
            .load("/logs/nginx")
          query = (stream.where("parse_error IS NULL").writeStream.format("parquet")
            .option("checkpointLocation", "/lake/checkpoint").trigger(availableNow=True)
            .start("/lake/access"))
          query.awaitTermination()""",
      rows = {"4\t726"})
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
