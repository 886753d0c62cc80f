package io.accesslog.core.table;

import io.accesslog.core.bytes.ByteSink;
import io.accesslog.core.bytes.LineReader;
import io.accesslog.core.scan.Span;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines as rows of a {@link Schema}, and applies its rules for what cannot be read: those
 * that fail the query throw {@link UnreadableException}. Not thread-safe.
 */
public final class RowReader {
  private static final int NO_FORMAT = -1;
  private static final long[] NO_SPANS = {Span.ABSENT};

  private final LineParser parser;
  private final Line line;
  private final ColumnReader[] columns;
  private final ColumnReader[] fallibleColumns;
  private final boolean failsOnBadLine;
  private final boolean failsOnMisfit;

  private Verdict verdict = Verdict.BLANK;
  private int format = NO_FORMAT;

  // Flat, as following references from column to column costs more than the copy of a value.
  private long[] spans = NO_SPANS;
  private final int[] plainSlots;

  RowReader(Schema schema) {
    parser = schema.spec.newParser();
    line = parser.line;
    columns = new ColumnReader[schema.types.length];
    plainSlots = new int[columns.length];
    for (int i = 0; i < columns.length; i++) {
      Converter converter = new Converter(schema.columns().get(i).name(), schema.types[i]);
      columns[i] = new ColumnReader(this, line, schema.sources.get(i), converter);
    }
    fallibleColumns =
        Arrays.stream(columns).filter(ColumnReader::canMisfit).toArray(ColumnReader[]::new);
    failsOnMisfit = schema.spec.failsOnMalformed && !has(Sources.PARSE_ERROR);
    failsOnBadLine = failsOnMisfit && !has(Sources.BAD_LINE);
  }

  public ColumnReader column(int index) {
    return columns[index];
  }

  /** Moves to a line, without its line break. Values of earlier lines are no longer valid. */
  public Verdict read(byte[] bytes, int start, int end) {
    return accept(parser.parse(bytes, start, end));
  }

  /**
   * Moves to the next line if {@code lines} has it in its buffer, and otherwise returns null.
   * Values of earlier lines stay valid.
   */
  public @Nullable Verdict readBuffered(LineReader lines) {
    Verdict next = parser.parseBuffered(lines);
    return next == null ? null : accept(next);
  }

  /**
   * A shortcut for a STRING or BINARY column: if its {@link Span} is plain, that range of {@link
   * #bytes} is its value; if missing, it is NULL. Otherwise ask its {@link #column} reader.
   */
  public long span(int column) {
    return spans[plainSlots[column]];
  }

  /** The buffer that holds the current line. */
  public byte[] bytes() {
    return line.bytes;
  }

  /** A number that changes with each line. */
  public long serial() {
    return line.serial;
  }

  /** Lets go of all values read so far. */
  public void release() {
    line.scratch.clear();
  }

  /** Why the current line is bad or has a value that does not fit its column, or null. */
  public @Nullable Fault fault() {
    if (verdict == Verdict.BAD) {
      return new Fault(parser.cause(), parser.errorPosition());
    }
    ColumnReader misfit = verdict == Verdict.GOOD ? firstMisfit() : null;
    return misfit == null ? null : new Fault(misfit.converter.misfit.toString(), misfit.position());
  }

  /** Whether the current line, a good one, goes on after its format's last field. */
  public boolean hasTail() {
    return parser.hasTail();
  }

  /** Gives {@code parse_error} or {@code bad_line}. Returns false for NULL. */
  boolean report(Source which, Value out) {
    ColumnReader misfit = verdict == Verdict.GOOD ? firstMisfit() : null;
    if (verdict == Verdict.GOOD && misfit == null) {
      return false;
    }
    if (which == Sources.BAD_LINE) {
      boolean record = verdict == Verdict.BAD || verdict == Verdict.GOOD;
      return record && out.set(line.bytes, line.start, line.end, false);
    }
    int mark = line.scratch.length();
    if (misfit != null) {
      LineParser.appendReason(misfit.converter.misfit, misfit.position(), line.scratch);
    } else {
      parser.appendReason(line.scratch);
    }
    // A reason is UTF-8 already, whatever the log's charset.
    return out.setAppended(line.scratch, mark, true);
  }

  void checkMisfit(ColumnReader column) {
    if (failsOnMisfit) {
      ByteSink reason = new ByteSink();
      LineParser.appendReason(column.converter.misfit, column.position(), reason);
      throw new UnreadableException(
          "Cannot read a value in a log line: "
              + reason
              + ". Give the column a wider type, or add a parse_error STRING column to get NULL"
              + " and the reason.");
    }
  }

  private Verdict accept(Verdict next) {
    if (verdict != next) {
      verdict = next;
    }
    int nextFormat = next == Verdict.GOOD ? parser.format : NO_FORMAT;
    if (format != nextFormat) {
      format = nextFormat;
      useFormat();
    }
    if (next == Verdict.BAD && failsOnBadLine) {
      throw new UnreadableException(
          "Cannot read a log line: "
              + parser.reason()
              + ". To keep such lines, add a parse_error or bad_line STRING column; for all-NULL"
              + " rows, set 'log.malformed' = 'null'; to find them, run accesslog check.");
    }
    return next;
  }

  private void useFormat() {
    spans = format == NO_FORMAT ? NO_SPANS : line.spans;
    for (int i = 0; i < columns.length; i++) {
      int slot = columns[i].use(format);
      plainSlots[i] = slot >= 0 ? slot : spans.length - 1;
    }
  }

  private @Nullable ColumnReader firstMisfit() {
    for (ColumnReader column : fallibleColumns) {
      if (column.misfits()) {
        return column;
      }
    }
    return null;
  }

  private boolean has(Source report) {
    return Arrays.stream(columns).anyMatch(column -> column.report == report);
  }
}
