package io.accesslog.benchmarks.lines;

import io.accesslog.serde.AccessLogSerDe;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;

/** Our two ways to read a table. */
public enum Mode {
  ROWS,
  BATCHES;

  Scan open(Properties table, List<Text> lines) throws IOException, SerDeException {
    return this == ROWS
        ? new RowScan(Tables.initialize(new AccessLogSerDe(), table), lines)
        : new BatchScan(table, lines);
  }

  /** A scan that pays in each run for starting its SerDe or reader. */
  Scan openForEachRun(Properties table, List<Text> lines) throws IOException {
    if (this == ROWS) {
      return sink -> open(table, lines).run(sink);
    }
    JobConf conf = new JobConf();
    byte[] content = Lines.join(lines);
    Path file = LoopFileSystem.add(conf, content);
    Batches.plan(conf, table, file);
    return sink -> {
      try (Batches batches = new Batches(conf, file, content.length)) {
        while (batches.next()) {
          sink.accept(batches.batch());
        }
      }
    };
  }
}
