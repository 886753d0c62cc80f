package io.accesslog.benchmarks.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.accesslog.benchmarks.lines.Contender.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;

/** What one run of a scan produces, as rows of text. */
final class Values {
  /** As LazySimpleSerDe spells it. */
  static final String NULL = "\\N";

  private final List<String> cells = new ArrayList<>();
  private int batchWidth;

  private Values() {}

  static List<List<String>> of(Contender contender, Log log) throws IOException, SerDeException {
    return of(contender.open(log), log.lines().size());
  }

  static List<List<String>> of(Scan scan, int rows) throws IOException, SerDeException {
    Values values = new Values();
    scan.run(values::add);
    int width = values.batchWidth > 0 ? values.batchWidth : values.cells.size() / rows;
    return IntStream.range(0, rows)
        .mapToObj(row -> values.cells.subList(row * width, (row + 1) * width))
        .toList();
  }

  static boolean isNullRow(List<String> row) {
    return row.stream().allMatch(NULL::equals);
  }

  /** RegexSerDe's row without its quotes and brackets, and with NULL for a dash. */
  static List<String> cleaned(List<String> row) {
    return row.stream()
        .map(cell -> cell.replaceFirst("^\"([^\"]*)\"$|^\\[([^]]*)]$", "$1$2"))
        .map(cell -> cell.equals("-") ? NULL : cell)
        .toList();
  }

  private void add(@Nullable Object value) {
    if (!(value instanceof VectorizedRowBatch batch)) {
      cells.add(value == null ? NULL : value.toString());
      return;
    }
    batchWidth = batch.numCols;
    for (int row = 0; row < batch.size; row++) {
      for (ColumnVector column : batch.cols) {
        cells.add(cell(column, column.isRepeating ? 0 : row));
      }
    }
  }

  private static String cell(ColumnVector column, int row) {
    if (!column.noNulls && column.isNull[row]) {
      return NULL;
    }
    if (column instanceof BytesColumnVector strings) {
      return new String(strings.vector[row], strings.start[row], strings.length[row], UTF_8);
    }
    StringBuilder text = new StringBuilder();
    column.stringifyValue(text, row);
    return text.toString();
  }
}
