package io.accesslog.cli.convert;

import static java.util.Objects.requireNonNull;

import io.accesslog.batch.LineRange;
import io.accesslog.core.read.LineKind;
import io.accesslog.core.read.RowReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns lines into files of rows, on all cores. */
final class Scan {
  private final RowShape shape;
  private final PartFiles files;
  private final @Nullable BadLines badLines;
  private final int badLineColumn;

  /** With null, bad lines are only counted. */
  Scan(RowShape shape, PartFiles files, @Nullable BadLines badLines) {
    this.shape = shape;
    this.files = files;
    this.badLines = badLines;
    badLineColumn = shape.indexOf(RowShape.BAD_LINE);
  }

  Tally run(List<LogText> texts) throws IOException {
    return pass(texts, false, null);
  }

  /** Lines whose days come in no order wait in {@code spare}, a free name, for a second pass. */
  Tally runByDay(List<LogText> texts, Path spare) throws IOException {
    DaySpill spill = new DaySpill(spare);
    Tally tally = pass(texts, true, spill);
    List<LogText> sorted = spill.texts();
    if (!sorted.isEmpty()) {
      pass(sorted, true, null);
    }
    return tally;
  }

  private Tally pass(List<LogText> texts, boolean byDay, @Nullable DaySpill spill)
      throws IOException {
    Crew crew = Crew.forText(texts.stream().mapToLong(LogText::size).sum());
    TextQueue queue = new TextQueue(texts);
    Tally total = new Tally();
    crew.run(() -> new Worker(byDay, spill).work(queue, crew.memoryEach())).forEach(total::add);
    return total;
  }

  private final class Worker {
    private final Tally tally = new Tally();
    private final GoodRows rows = new GoodRows(shape, files.columns().getFieldNames(), this::note);
    private final byte[] buffer = new byte[LineRange.BUFFER_SIZE];
    private final boolean byDay;
    private final DaySpill.@Nullable Buffer overflow;

    Worker(boolean byDay, @Nullable DaySpill spill) {
      this.byDay = byDay;
      overflow = spill == null ? null : spill.new Buffer(rows.keepLines());
    }

    Tally work(TextQueue queue, long memory) throws IOException {
      try (PartWriters writers = new PartWriters(files, memory)) {
        for (SharedText text; (text = queue.next()) != null; ) {
          try (InputStream share = text.newShare()) {
            rows.startFile(text.text().location());
            convert(LineRange.whole(text.text().name(), share, buffer), writers);
          }
        }
        writers.finish();
      }
      if (overflow != null) {
        overflow.flush();
      }
      return tally;
    }

    private void convert(LineRange lines, PartWriters writers) throws IOException {
      while (rows.fill(lines)) {
        Crew.checkStopped();
        tally.good += rows.batch.size;
        if (rows.times != null) {
          tally.countHours(rows.times, rows.batch.size);
        }
        if (byDay) {
          writers.writeByDay(rows.batch, requireNonNull(rows.days), overflow);
        } else {
          writers.write(rows.batch);
        }
      }
    }

    private void note(LineKind kind, RowReader row, LineRange lines) throws IOException {
      if (kind == LineKind.BAD) {
        tally.bad++;
        if (badLines != null) {
          badLines.add(requireNonNull(row.column(badLineColumn).load()));
        }
      } else if (kind == LineKind.GOOD && row.hasTail()) {
        tally.tails++;
      }
    }
  }
}
