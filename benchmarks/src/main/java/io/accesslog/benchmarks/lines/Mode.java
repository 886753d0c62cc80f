package io.accesslog.benchmarks.lines;

import io.accesslog.serde.AccessLogSerDe;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;

/** Our two ways to read a table. */
public enum Mode {
  ROWS,
  BATCHES;

  Scan open(Properties table, List<Text> lines) throws IOException, SerDeException {
    return this == ROWS
        ? new RowScan(Tables.initialize(new AccessLogSerDe(), table), lines)
        : new BatchScan(table, lines);
  }
}
