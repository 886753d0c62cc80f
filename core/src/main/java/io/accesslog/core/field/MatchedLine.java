package io.accesslog.core.field;

import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.text.Slice;
import io.accesslog.core.text.Span;

/** Where the current line has its fields. Whoever matches lines sets it, and sources only read. */
public final class MatchedLine {
  final Workspace work;
  byte[] bytes = {};
  long[] spans;
  long tail = Span.ABSENT;

  /** Changes with each line, so that what was derived from the last one is not reused. */
  long serial;

  /** Empty if the line has no syslog header, or that names no host. */
  final Slice syslogHost;

  private LineMatcher matcher;

  public MatchedLine(Workspace work, LineMatcher first, Slice syslogHost) {
    this.work = work;
    this.syslogHost = syslogHost;
    matcher = first;
    spans = first.spans();
  }

  /** Moves to another line, which lies in {@code buffer}. */
  public void next(byte[] buffer) {
    if (bytes != buffer) {
      bytes = buffer;
    }
    serial++;
  }

  /** Names the matcher that took the line, and its tail or {@link Span#ABSENT}. Both stay set. */
  public void matchedBy(LineMatcher by, long tailSpan) {
    if (matcher != by) {
      matcher = by;
      spans = by.spans();
    }
    tail = tailSpan;
  }

  public byte[] bytes() {
    return bytes;
  }

  public long[] spans() {
    return spans;
  }

  public long serial() {
    return serial;
  }

  LineMatcher matcher() {
    return matcher;
  }
}
