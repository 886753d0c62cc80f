package io.accesslog.cli.check;

import io.accesslog.batch.BatchFiller;
import io.accesslog.batch.LineRange;
import io.accesslog.cli.input.AllCores;
import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.input.Remarks;
import io.accesslog.core.read.LineKind;
import io.accesslog.core.read.RowReader;
import io.accesslog.core.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Runs logs through the loop that fills batches, with no column to fill, and tallies the lines. */
public final class Checker {
  private static final long RANGE_BYTES = 16 << 20;

  private record Range(LogFile log, long start, long end) {}

  private final Schema schema;
  private final BatchFiller filler;
  private final VectorizedRowBatch batch;
  private final byte[] buffer = new byte[LineRange.BUFFER_SIZE];

  private Checker(Schema schema) {
    this.schema = schema;
    filler = new BatchFiller(schema);
    batch = filler.newBatch(VectorizedRowBatch.DEFAULT_SIZE);
  }

  /**
   * Works on all cores. The schema must be one that bad lines do not fail. {@code progress} is told
   * the size of each read from disk.
   */
  public static LineTally check(Schema schema, List<LogFile> logs, LongConsumer progress) {
    return check(schema, logs, progress, RANGE_BYTES);
  }

  static LineTally check(
      Schema schema, List<LogFile> logs, LongConsumer progress, long rangeBytes) {
    List<Range> ranges = ranges(logs, rangeBytes);
    ThreadLocal<Checker> checkers = ThreadLocal.withInitial(() -> new Checker(schema));
    List<LineTally> tallies = AllCores.map(ranges, range -> checkers.get().tally(range, progress));

    LineTally total = new LineTally();
    long linesBefore = 0;
    for (int i = 0; i < ranges.size(); i++) {
      linesBefore = ranges.get(i).start() == 0 ? 0 : linesBefore;
      total.addAll(tallies.get(i), linesBefore);
      linesBefore += tallies.get(i).lines();
    }
    return total;
  }

  private static List<Range> ranges(List<LogFile> logs, long rangeBytes) {
    List<Range> ranges = new ArrayList<>();
    for (LogFile log : logs) {
      long start = 0;
      for (; log.size() - start > rangeBytes && log.isPlain(); start += rangeBytes) {
        ranges.add(new Range(log, start, start + rangeBytes));
      }
      ranges.add(new Range(log, start, Long.MAX_VALUE));
    }
    return ranges;
  }

  private LineTally tally(Range range, LongConsumer progress) throws IOException {
    LineTally tally = new LineTally();
    filler.setListener((kind, row, lines) -> note(kind, row, lines, tally));
    try (InputStream in =
        range.log().openLast(LineRange.firstByteNeeded(range.start()), progress)) {
      LineRange lines = LineRange.of(range.log().name(), in, range.start(), range.end(), buffer);
      while (filler.fill(lines, batch)) {
        // The listener hears of all but ordinary lines.
      }
      tally.setLines(lines.lineNumber());
    }
    return tally;
  }

  private void note(LineKind kind, RowReader row, LineRange lines, LineTally tally) {
    if (kind == LineKind.BAD) {
      tally.addBad(row.cause().toString(), lines, row.errorPosition());
    } else if (kind != LineKind.GOOD) {
      tally.addNoRecord();
    } else {
      if (row.hasTail()) {
        tally.addTail(lines);
      }
      if (lines.lacksBreak() && mayBeCut(lines)) {
        tally.addCut(lines);
      }
    }
  }

  private boolean mayBeCut(LineRange lines) {
    byte[] line = Arrays.copyOfRange(lines.bytes(), lines.start(), lines.end());
    return Remarks.mayBeCut(new RowReader(schema), line);
  }
}
