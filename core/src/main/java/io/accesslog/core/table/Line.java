package io.accesslog.core.table;

import io.accesslog.core.bytes.ByteSink;
import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.bytes.Numbers;
import io.accesslog.core.format.Escape;
import io.accesslog.core.format.Field;
import io.accesslog.core.format.Trait;
import io.accesslog.core.scan.LineScanner;
import io.accesslog.core.scan.Span;
import io.accesslog.core.scan.SyslogHeader;
import io.accesslog.core.time.LoggedTime;
import io.accesslog.core.time.ZoneClock;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The current line, and what its columns share while they are read from it. */
final class Line {
  /** How much of a line over the limit is given as {@code bad_line}. */
  static final int KEPT_OF_OVERLONG = 64 << 10;

  private static final byte[] ZERO = {'0'};

  /** Holds the values that are not in the line as they stand. */
  final ByteSink scratch = new ByteSink();

  final Charset charset;
  final ZoneClock zone;
  final TextDecoder decoder;
  final RequestLine request = new RequestLine();
  final QueryParams params;
  final LoggedTime untypedTime = new LoggedTime();
  final @Nullable SyslogHeader syslog;

  private final LineScanner[] scanners;
  private int format = -1;

  byte[] bytes = {};
  int start;
  int end;

  /** Where the tail ends, or 0 if there is none. */
  int tailEnd;

  /** Changes with each line, so that what was derived from the last one is not reused. */
  long serial;

  long[] spans = {};

  /** What the spans point into, if that is not {@link #bytes}. */
  byte @Nullable [] copy;

  Line(TableSpec spec, LineScanner[] scanners, @Nullable SyslogHeader syslog) {
    this.scanners = scanners;
    this.syslog = syslog;
    charset = spec.charset;
    zone = spec.zone;
    decoder = new TextDecoder(charset, scratch);
    params = new QueryParams(decoder, scratch);
  }

  void reset(byte[] line, int from, int to) {
    if (bytes != line) {
      bytes = line;
    }
    start = from;
    end = to;
    serial++;
  }

  void use(int formatIndex) {
    if (format != formatIndex) {
      format = formatIndex;
      spans = scanners[formatIndex].spans();
    }
  }

  LineScanner scanner() {
    return scanners[format];
  }

  byte[] spanBytes() {
    return copy != null ? copy : bytes;
  }

  /** Applies a field's rules for missing values, escapes and units. Returns false for NULL. */
  boolean decode(Field field, Escape escape, long span, Value out) {
    if (span == Span.ABSENT) {
      return false;
    }
    byte[] source = spanBytes();
    int from = Span.start(span);
    int to = Span.end(span);
    if (from == to) {
      boolean missing = escape.emptyIsNull() || field.isNumber() || field.is(Trait.MARKED_QUERY);
      return !missing && out.set(source, from, to, true);
    }
    if (Span.isDash(source, from, to) && !field.is(Trait.DASH_IS_TEXT)) {
      return field.is(Trait.DASH_IS_ZERO) && out.set(ZERO, 0, 1, true);
    }
    if (field.is(Trait.MINUS_ONE_IS_NULL) && isPair(source, from, to, '-', '1')) {
      return false;
    }
    if (field.is(Trait.USER) && escape == Escape.DEFAULT && isPair(source, from, to, '"', '"')) {
      return out.set(source, from, from, true);
    }
    if (field.is(Trait.MARKED_QUERY) && source[from] == '?') {
      from++;
    }
    int mark = scratch.length();
    if (field.scale() > 0) {
      Numbers.appendScaled(source, from, to, field.scale(), scratch);
      return out.setAppended(scratch, mark, true);
    }
    if (Span.isPlain(span)
        || escape.marker() == 0
        || Bytes.indexOf(source, from, to, escape.marker()) == to) {
      return out.set(source, from, to, Span.isPlain(span));
    }
    escape.undo(source, from, to, charset, scratch);
    return out.setAppended(scratch, mark, false);
  }

  /** Whether {@link #decode} returns a plain span as it is. */
  static boolean keepsPlainSpans(Field field) {
    return field.scale() == 0
        && !field.is(Trait.MINUS_ONE_IS_NULL)
        && !field.is(Trait.MARKED_QUERY);
  }

  private static boolean isPair(byte[] bytes, int from, int to, char first, char second) {
    return to - from == 2 && bytes[from] == first && bytes[from + 1] == second;
  }
}
