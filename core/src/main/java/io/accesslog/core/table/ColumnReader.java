package io.accesslog.core.table;

import io.accesslog.core.format.Trait;
import io.accesslog.core.scan.ListCursor;
import io.accesslog.core.scan.Span;
import io.accesslog.core.table.ColumnType.Kind;
import io.accesslog.core.table.Converter.Outcome;
import org.jspecify.annotations.Nullable;

/** Reads one column of its {@link RowReader}'s current line, when asked to. Not thread-safe. */
public final class ColumnReader {

  private final RowReader row;
  private final Line line;
  private final @Nullable Source[] sources;
  private final Value value = new Value();
  private final ListCursor elements = new ListCursor();

  final Converter converter;
  final @Nullable Source report;

  // For the current line's format.
  private @Nullable Source source;
  private boolean isCheckedNumber;

  ColumnReader(RowReader row, Line line, @Nullable Source[] sources, Converter converter) {
    this.row = row;
    this.line = line;
    this.sources = sources;
    this.converter = converter;
    report =
        sources[0] == Sources.PARSE_ERROR || sources[0] == Sources.BAD_LINE ? sources[0] : null;
  }

  public ColumnType type() {
    return converter.type;
  }

  /** The value of a column that is no ARRAY or MAP, or null. */
  public @Nullable Value load() {
    if (report != null) {
      return row.report(report, value) ? accept(converter.convert(line, value)) : null;
    }
    return source == null ? null : accept(converter.load(source, line, value));
  }

  /** The entries of a MAP column, or null. They last until another column is read. */
  public @Nullable QueryParams loadMap() {
    if (source == null || !source.read(line, value)) {
      return null;
    }
    line.params.reset(value);
    return line.params;
  }

  /** Starts on the elements of an ARRAY column. Returns false if it is NULL. */
  public boolean openArray() {
    if (source == null || !source.read(line, value)) {
      return false;
    }
    long span = source.span(line);
    elements.reset(source.field, line.spanBytes(), Span.start(span), Span.end(span));
    return true;
  }

  public boolean nextElement() {
    return elements.next();
  }

  public @Nullable Value element() {
    return accept(convertElement());
  }

  /**
   * Binds the column to a format, or with -1 to none. Returns the slot whose plain spans are the
   * column's values, or -1.
   */
  int use(int format) {
    source = format < 0 ? null : sources[format];
    isCheckedNumber =
        source != null && source.field.isNumber() && !source.field.is(Trait.UNCHECKED);
    Kind kind = converter.type.kind();
    boolean asBytes = !converter.type.isArray() && (kind == Kind.STRING || kind == Kind.BINARY);
    return asBytes && source instanceof LoggedSource && ((LoggedSource) source).keepsPlainSpans()
        ? ((LoggedSource) source).slot
        : -1;
  }

  boolean canMisfit() {
    Source first = Sources.first(sources);
    return first != null && converter.canMisfit(first);
  }

  /** Whether the line has a value here that the column's type cannot hold. */
  boolean misfits() {
    if (source == null) {
      return false;
    }
    long span = source.span(line);
    if (isCheckedNumber && Span.end(span) - Span.start(span) <= converter.safeLength) {
      return false;
    }
    if (!converter.type.isArray()) {
      return converter.load(source, line, value) == Outcome.MISFIT;
    }
    boolean misfits = false;
    for (boolean more = openArray(); more && !misfits; ) {
      more = nextElement();
      misfits = more && convertElement() == Outcome.MISFIT;
    }
    return misfits;
  }

  /** Where the value starts in the line, or -1 if that is not known. */
  int position() {
    return source == null || line.groups != null ? -1 : Span.start(source.span(line)) - line.start;
  }

  private Outcome convertElement() {
    if (!(source instanceof LoggedSource)) {
      return Outcome.NULL;
    }
    long span = Span.unchecked(elements.start(), elements.end());
    boolean present = ((LoggedSource) source).decode(line, span, value);
    return present ? converter.convert(line, value) : Outcome.NULL;
  }

  private @Nullable Value accept(Outcome outcome) {
    if (outcome == Outcome.MISFIT) {
      row.checkMisfit(this);
    }
    return outcome == Outcome.VALUE ? value : null;
  }
}
