package io.accesslog.benchmarks.lines;

import static io.accesslog.benchmarks.lines.JsonTables.COLUMNS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.accesslog.benchmarks.generator.JsonStyle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;

/** Each contender's sums of the ten columns, as {@link JsonTables#duckDb} defines them. */
final class JsonSums {
  private JsonSums() {}

  static void requireEqual(String who, double[] theirs, double[] ours) {
    for (int column = 0; column < COLUMNS; column++) {
      double slack = column == JsonTables.DURATION ? 1e-6 : 0;
      if (ours[column] == 0 || Math.abs(theirs[column] - ours[column]) > slack) {
        throw new IllegalStateException(
            who + " read " + Arrays.toString(theirs) + ", not " + Arrays.toString(ours) + ".");
      }
    }
  }

  static double[] ofRows(JsonBenchmark.Reader reader, JsonStyle style, List<Text> lines)
      throws IOException, SerDeException {
    double[] sums = new double[COLUMNS];
    for (List<String> row : Values.of(JsonBenchmark.scan(reader, style, lines), lines.size())) {
      for (int column = 0; column < COLUMNS; column++) {
        sums[column] += row.get(column).equals(Values.NULL) ? 0 : number(row.get(column), column);
      }
    }
    if (reader == JsonBenchmark.Reader.JSON_SERDE && style == JsonStyle.TRAEFIK) {
      sums[JsonTables.DURATION] /= 1e9;
    }
    return sums;
  }

  static double[] ofBatches(JsonStyle style, Path log) throws IOException {
    double[] sums = new double[COLUMNS];
    var file = new org.apache.hadoop.fs.Path(log.toUri());
    JobConf conf = new JobConf();
    Batches.plan(conf, JsonTables.ours(style), file);
    try (Batches batches = new Batches(conf, file, Files.size(log))) {
      while (batches.next()) {
        for (int column = 0; column < COLUMNS; column++) {
          sums[column] += sum(batches.batch().cols[column], batches.batch().size);
        }
      }
    }
    return sums;
  }

  static double[] ofDuckDb(JsonStyle style, Path log) throws IOException {
    Properties oneThread = new Properties();
    oneThread.setProperty("threads", "1");
    double[] sums = new double[COLUMNS];
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:", oneThread);
        PreparedStatement query = duckDb.prepareStatement(JsonTables.duckDb(style))) {
      query.setString(1, log.toString());
      try (ResultSet row = query.executeQuery()) {
        row.next();
        for (int column = 0; column < COLUMNS; column++) {
          sums[column] = row.getDouble(column + 1);
        }
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
    return sums;
  }

  private static double number(String cell, int column) {
    if (column < JsonTables.STRINGS) {
      return cell.getBytes(UTF_8).length;
    }
    if (column != JsonTables.TIME) {
      return Double.parseDouble(cell);
    }
    if (!cell.contains(":")) {
      return Math.floor(Double.parseDouble(cell));
    }
    String iso = cell.contains("T") ? cell : cell.replace(' ', 'T') + "Z";
    return (double) OffsetDateTime.parse(iso).toEpochSecond();
  }

  private static double sum(ColumnVector column, int rows) {
    double sum = 0;
    for (int row = 0; row < rows; row++) {
      int at = column.isRepeating ? 0 : row;
      if (!column.noNulls && column.isNull[at]) {
        continue;
      }
      if (column instanceof BytesColumnVector strings) {
        sum += strings.length[at];
      } else if (column instanceof LongColumnVector wholes) {
        sum += (double) wholes.vector[at];
      } else if (column instanceof DoubleColumnVector reals) {
        sum += reals.vector[at];
      } else {
        sum += (double) Math.floorDiv(((TimestampColumnVector) column).time[at], 1000);
      }
    }
    return sum;
  }
}
