package io.accesslog.core.table;

import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.bytes.Numbers;
import io.accesslog.core.format.Trait;
import io.accesslog.core.scan.Cause;
import io.accesslog.core.scan.Span;
import io.accesslog.core.table.ColumnType.Kind;
import io.accesslog.core.time.Civil;
import io.accesslog.core.time.LoggedTime;
import io.accesslog.core.time.TimeReader;
import java.nio.charset.StandardCharsets;

/** Gives a field's value one column's type. Immutable. */
final class Converter {
  enum Outcome {
    VALUE,
    NULL,
    /** There is a value, but the type cannot hold it. */
    MISFIT
  }

  private static final byte[] TRUE = "true".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] FALSE = "false".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] YES = "yes".getBytes(StandardCharsets.US_ASCII);

  final ColumnType type;
  final Cause misfit;

  private final Kind kind;
  private final long max;

  /** A logged number of at most this many bytes always fits the type. */
  final int safeLength;

  Converter(String column, ColumnType type) {
    this.type = type;
    kind = type.kind();
    misfit = new Cause(column + ": expected a value that fits " + type.sql());
    max =
        kind == Kind.TINYINT
            ? Byte.MAX_VALUE
            : kind == Kind.SMALLINT
                ? Short.MAX_VALUE
                : kind == Kind.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    safeLength =
        kind == Kind.DECIMAL ? type.size() - type.scale() : Long.toString(max).length() - 1;
  }

  /** Whether {@link Outcome#MISFIT} is possible. */
  boolean canMisfit(Source source) {
    boolean time = kind == Kind.TIMESTAMP || kind == Kind.DATE;
    return !type.isText() && kind != Kind.MAP && (!time || source.field.is(Trait.UNTYPED));
  }

  Outcome load(Source source, Line line, Value value) {
    if ((kind == Kind.TIMESTAMP || kind == Kind.DATE) && !source.field.is(Trait.UNTYPED)) {
      LoggedTime time = source.time(line);
      return time == null ? Outcome.NULL : time(time, line, value);
    }
    if (source.read(line, value)) {
      return convert(line, value);
    }
    // In a flag that a vendor logs, a dash means no.
    value.whole = 0;
    boolean no =
        kind == Kind.BOOLEAN && source.field.is(Trait.BOOLEAN) && source.span(line) != Span.ABSENT;
    return no ? Outcome.VALUE : Outcome.NULL;
  }

  /** Converts the bytes that {@code value} has. */
  Outcome convert(Line line, Value value) {
    if (kind == Kind.STRING) {
      line.decoder.toUtf8(value);
      return Outcome.VALUE;
    }
    return (kind == Kind.INT || kind == Kind.BIGINT) && value.start < value.end
        ? whole(value)
        : convertRarerType(line, value);
  }

  private Outcome convertRarerType(Line line, Value value) {
    switch (kind) {
      case VARCHAR:
      case CHAR:
        line.decoder.toUtf8(value);
        shorten(value);
        return Outcome.VALUE;
      case BINARY:
      case MAP:
        return Outcome.VALUE;
      default:
        return value.start == value.end ? Outcome.NULL : parse(line, value);
    }
  }

  private Outcome parse(Line line, Value value) {
    byte[] bytes = value.bytes;
    switch (kind) {
      case FLOAT:
      case DOUBLE:
        double real = Numbers.parseDouble(bytes, value.start, value.end);
        value.real = kind == Kind.FLOAT ? (float) real : real;
        return fits(Double.isFinite(value.real));
      case DECIMAL:
        return fits(
            Numbers.isNumber(bytes, value.start, value.end, true)
                && Numbers.fitsDecimal(bytes, value.start, value.end, type.size(), type.scale()));
      case BOOLEAN:
        value.whole = is(value, TRUE) || is(value, YES) ? 1 : 0;
        return fits(value.whole == 1 || is(value, FALSE));
      case TIMESTAMP:
      case DATE:
        boolean isTime = TimeReader.readAnyOrDate(bytes, value.start, value.end, line.untypedTime);
        return isTime ? time(line.untypedTime, line, value) : Outcome.MISFIT;
      default:
        return whole(value);
    }
  }

  private Outcome whole(Value value) {
    long whole = Numbers.parseLong(value.bytes, value.start, value.end);
    value.whole = whole;
    return fits(whole != Numbers.NO_LONG && whole <= max && whole >= ~max);
  }

  private Outcome time(LoggedTime time, Line line, Value value) {
    value.whole =
        kind == Kind.DATE ? Civil.dayOf(time.localSecond(line.zone)) : time.epochSecond(line.zone);
    value.nanos = time.nanos();
    return Outcome.VALUE;
  }

  /**
   * Cuts text to the declared count of characters, as Hive does, and takes a CHAR's padding off.
   */
  private void shorten(Value value) {
    if (value.length() > type.size()) {
      int end = value.start;
      for (int left = type.size(); end < value.end; end++) {
        if ((value.bytes[end] & 0xC0) != 0x80 && left-- == 0) {
          break;
        }
      }
      value.end = end;
    }
    while (kind == Kind.CHAR && value.end > value.start && value.bytes[value.end - 1] == ' ') {
      value.end--;
    }
  }

  private static boolean is(Value value, byte[] word) {
    return Bytes.equalsIgnoreCase(value.bytes, value.start, value.end, word);
  }

  private static Outcome fits(boolean fits) {
    return fits ? Outcome.VALUE : Outcome.MISFIT;
  }
}
