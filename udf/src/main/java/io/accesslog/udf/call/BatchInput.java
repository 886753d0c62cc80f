package io.accesslog.udf.call;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** An argument and the column of a batch that feeds it. */
final class BatchInput {
  private final Argument argument;
  private ColumnVector column = new LongColumnVector(0);
  private int rowOfMap;

  BatchInput(Argument argument) {
    this.argument = argument;
  }

  void begin(ColumnVector next) {
    column = next;
    rowOfMap = -1;
  }

  boolean isRepeating() {
    return column.isRepeating;
  }

  /** Hands over one row's value, and returns whether the argument can use it. */
  boolean accept(int batchRow) {
    int row = column.isRepeating ? 0 : batchRow;
    if (!column.noNulls && column.isNull[row]) {
      return argument.acceptNull();
    }
    if (column instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) column;
      return argument.acceptText(
          text.vector[row], text.start[row], text.start[row] + text.length[row]);
    }
    if (column instanceof LongColumnVector) {
      return argument.acceptInteger(((LongColumnVector) column).vector[row]);
    }
    if (column instanceof TimestampColumnVector) {
      TimestampColumnVector times = (TimestampColumnVector) column;
      return argument.acceptTimestamp(Math.floorDiv(times.time[row], 1000L), times.nanos[row]);
    }
    // Hive gives a constant map as a repeating column, which must not be compiled for each row.
    return row == rowOfMap || acceptMap((MapColumnVector) column, row);
  }

  private boolean acceptMap(MapColumnVector map, int row) {
    Map<Text, Text> entries = new HashMap<>();
    for (int i = 0; i < map.lengths[row]; i++) {
      Text key = text(map.keys, (int) map.offsets[row] + i);
      Text value = text(map.values, (int) map.offsets[row] + i);
      if (key != null && value != null) {
        entries.put(key, value);
      }
    }
    rowOfMap = row;
    return argument.acceptMap(entries);
  }

  private static @Nullable Text text(ColumnVector elements, int index) {
    int at = elements.isRepeating ? 0 : index;
    if (!(elements instanceof BytesColumnVector) || (!elements.noNulls && elements.isNull[at])) {
      return null;
    }
    BytesColumnVector texts = (BytesColumnVector) elements;
    Text text = new Text();
    text.set(texts.vector[at], texts.start[at], texts.length[at]);
    return text;
  }
}
