package io.accesslog.core.table;

import io.accesslog.core.bytes.ByteSink;
import io.accesslog.core.scan.LineScanner;
import io.accesslog.core.scan.SyslogHeader;
import io.accesslog.core.time.LoggedTime;
import io.accesslog.core.time.ZoneClock;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The current line, and what its columns share while they are read from it. */
final class Line {
  /** How much of a line over the limit is given as {@code bad_line}. */
  static final int KEPT_OF_OVERLONG = 64 << 10;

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

  /** Under {@code input.regex}, what the spans point into. */
  byte @Nullable [] groups;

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
    return groups != null ? groups : bytes;
  }
}
