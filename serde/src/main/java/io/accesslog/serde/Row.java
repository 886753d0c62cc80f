package io.accesslog.serde;

import io.accesslog.core.table.RowReader;
import io.accesslog.core.table.Schema;
import io.accesslog.core.table.UnreadableException;
import io.accesslog.core.table.Verdict;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.RandomAccess;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** The current line as a list of Hive's writables, each converted when first asked for. */
final class Row extends AbstractList<@Nullable Object> implements RandomAccess {
  private final RowReader reader;

  /** Null for a column that the query does not need. */
  private final @Nullable Cell[] cells;

  private @Nullable Object record;
  private long serial;

  /** A vectorized scan copies every column of every row, so it is given only those in its plan. */
  Row(Schema schema, @Nullable VectorizedRowBatchCtx scan) {
    reader = schema.newReader();
    cells = new Cell[schema.columns().size()];
    int[] needed = scan == null ? null : scan.getDataColumnNums();
    for (int i = 0; i < cells.length; i++) {
      int column = i;
      if (needed == null || Arrays.stream(needed).anyMatch(n -> n == column)) {
        cells[i] = new Cell(reader, reader.column(i));
      }
    }
  }

  Verdict read(BinaryComparable line) {
    if (record != line) {
      record = line;
    }
    serial++;
    return reader.read(line.getBytes(), 0, line.getLength());
  }

  @Override
  public @Nullable Object get(int column) {
    Cell cell = cells[column];
    try {
      return cell == null ? null : cell.get(serial);
    } catch (UnreadableException e) {
      throw new IllegalStateException(LogLine.describe(e, record));
    }
  }

  @Override
  public int size() {
    return cells.length;
  }
}
