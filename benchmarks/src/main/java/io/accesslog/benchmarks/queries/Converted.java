package io.accesslog.benchmarks.queries;

import io.accesslog.cli.columnar.Batches;
import io.accesslog.cli.columnar.OrcBatchReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** A timed conversion: its median seconds, and the folder and the words of its last run. */
record Converted(double seconds, Path folder, String output) {
  private static final Pattern ROWS = Pattern.compile("([\\d,]+) rows?");

  /** What every converter must agree on. */
  record Sums(long rows, long statuses, long epochSeconds, long addressBytes) {}

  double megabytes() throws IOException {
    return files().stream().mapToLong(file -> file.toFile().length()).sum() / 1e6;
  }

  /** Fails unless convert said that it wrote so many rows. */
  Converted expectRows(long expected) {
    Matcher said = ROWS.matcher(output);
    if (!said.find() || Long.parseLong(said.group(1).replace(",", "")) != expected) {
      throw new IllegalStateException("Expected " + expected + " rows, but: " + output);
    }
    return this;
  }

  Sums sums() throws IOException {
    List<Path> files = files();
    if (files.get(0).toString().endsWith(".parquet")) {
      return DuckDbConvert.sumsOfParquet(folder);
    }
    long[] sums = new long[4];
    for (Path file : files) {
      try (OrcBatchReader reader = new OrcBatchReader(file)) {
        VectorizedRowBatch batch = Batches.create(reader.columns());
        while (reader.next(batch)) {
          add(batch, reader.columns().getFieldNames(), sums);
        }
      }
    }
    return new Sums(sums[0], sums[1], sums[2], sums[3]);
  }

  private static void add(VectorizedRowBatch batch, List<String> names, long[] sums) {
    var statuses = (LongColumnVector) batch.cols[names.indexOf("status")];
    var times = (TimestampColumnVector) batch.cols[names.indexOf("event_time")];
    var addresses = (BytesColumnVector) batch.cols[names.indexOf("remote_addr")];
    sums[0] += batch.size;
    for (int row = 0; row < batch.size; row++) {
      sums[1] += statuses.vector[statuses.isRepeating ? 0 : row];
      sums[2] += times.time[times.isRepeating ? 0 : row] / 1000;
      sums[3] += addresses.length[addresses.isRepeating ? 0 : row];
    }
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().matches(".*\\.(orc|parquet)")).toList();
    }
  }
}
