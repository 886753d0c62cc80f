package io.accesslog.core.table;

import io.accesslog.core.bytes.ByteSink;
import io.accesslog.core.bytes.Bytes;
import io.accesslog.core.bytes.LineReader;
import io.accesslog.core.scan.Cause;
import io.accesslog.core.scan.Fit;
import io.accesslog.core.scan.LineScanner;
import io.accesslog.core.scan.SyslogHeader;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Decides what a line is, and which of a table's formats reads it. Not thread-safe. */
public final class LineParser {
  private static final int NO_POSITION = -1;

  /**
   * Nearer than this to the buffer's end, a line's break is found first. Running into the end at
   * ever other places would make the JIT throw away the scanner's code again and again.
   */
  private static final int SAFE_DISTANCE = 4096;

  /** A longer line may not be in the buffer yet, and would be scanned in vain. */
  private static final int LONGEST_GUESS = 64 << 10;

  private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final byte[] FIELDS = "#fields:".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] AT_BYTE = " at byte ".getBytes(StandardCharsets.US_ASCII);
  private static final Cause BLANK = new Cause("blank line");
  private static final Cause COMMENT = new Cause("comment line");
  private static final Cause TOO_LONG = new Cause("line: expected at most 16 MiB, but it goes on");
  private static final Cause OTHER_FIELDS =
      new Cause("#Fields: expected the field list of a configured format");
  private static final Cause UTF_16 = new Cause("line: expected no UTF-16 byte order mark");

  private final TableSpec spec;
  private final LineScanner[] scanners;
  private final @Nullable RegexScanner regex;
  private final @Nullable SyslogHeader syslog;

  final Line line;

  /** After {@link Verdict#GOOD}, the index of the format that read the line. */
  int format;

  private Fit fit = Fit.NONE;
  private Cause cause = BLANK;
  private int errorPosition;

  /** The last line took the fastest way, so the next one probably can. */
  private boolean expectsPlainLine;

  LineParser(TableSpec spec) {
    this.spec = spec;
    scanners = spec.layouts.stream().map(LineScanner::new).toArray(LineScanner[]::new);
    syslog = spec.skipsSyslog ? new SyslogHeader() : null;
    line = new Line(spec, scanners, syslog);
    regex = spec.regex != null ? new RegexScanner(spec.regex, line) : null;
  }

  /** Reads one line, without its line break. */
  public Verdict parse(byte[] bytes, int start, int end) {
    line.scratch.clear();
    if (expectsPlainLine
        && needsNoTrimming(bytes, start, end)
        && scanners[0].scan(bytes, start, end) == Fit.WHOLE) {
      line.reset(bytes, start, end);
      return Verdict.GOOD;
    }
    return parseKeepingScratch(bytes, start, end);
  }

  /**
   * Moves {@code lines} on and reads that line, faster than the two steps apart. Returns null,
   * having done neither, if the next line is not yet in the buffer. Earlier lines' values stay.
   */
  @Nullable Verdict parseBuffered(LineReader lines) {
    byte[] bytes = lines.buffer();
    int start = lines.nextStart();

    if (expectsPlainLine && lines.limit() - start > SAFE_DISTANCE) {
      int end =
          scanners[0].scanToBreak(bytes, start, Math.min(lines.limit(), start + LONGEST_GUESS));
      if (needsNoTrimming(bytes, start, end) && lines.take(end)) {
        line.reset(bytes, start, end);
        return Verdict.GOOD;
      }
    }
    return lines.nextBuffered() ? parseKeepingScratch(bytes, lines.start(), lines.end()) : null;
  }

  /** Whether the last good line goes on after its format's last field. */
  public boolean hasTail() {
    return fit == Fit.WITH_TAIL;
  }

  /** Why the last line was not good: the field, what was expected and the byte position. */
  public String reason() {
    ByteSink reason = new ByteSink();
    appendReason(reason);
    return reason.toString();
  }

  /** The reason without its position, to group lines by. */
  public String cause() {
    return cause.toString();
  }

  /** How many bytes of the last bad line could be read. */
  public int errorPosition() {
    return Math.max(errorPosition, 0);
  }

  void appendReason(ByteSink out) {
    appendReason(cause, errorPosition, out);
  }

  static void appendReason(Cause cause, int position, ByteSink out) {
    out.append(cause.utf8());
    if (position != NO_POSITION) {
      out.append(AT_BYTE);
      out.appendNumber(position, 1);
    }
  }

  private Verdict parseKeepingScratch(byte[] bytes, int start, int end) {
    expectsPlainLine = false;
    while (start < end && bytes[start] == 0) {
      start++;
    }
    if (end - start > LineReader.MAX_LINE) {
      line.reset(bytes, start, start + Line.KEPT_OF_OVERLONG);
      return reject(Verdict.BAD, TOO_LONG, LineReader.MAX_LINE);
    }
    start = skipBom(bytes, start, end);
    while (end > start && bytes[end - 1] == '\r') {
      end--;
    }
    line.reset(bytes, start, end);
    int trimmedEnd = end;
    while (trimmedEnd > start && bytes[trimmedEnd - 1] == ' ') {
      trimmedEnd--;
    }
    if (isBlank(bytes, start, trimmedEnd)) {
      return reject(Verdict.BLANK, BLANK, NO_POSITION);
    }
    int from =
        syslog != null ? skipBom(bytes, syslog.skip(bytes, start, trimmedEnd), trimmedEnd) : start;
    errorPosition = NO_POSITION;
    // If the last field is empty, the space before it was trimmed.
    if (match(bytes, from, trimmedEnd)
        || (trimmedEnd < end && matchWithSpace(bytes, from, trimmedEnd))) {
      line.tailEnd = fit == Fit.WITH_TAIL ? trimmedEnd : 0;
      expectsPlainLine = format == 0 && fit == Fit.WHOLE && syslog == null && regex == null;
      return Verdict.GOOD;
    }
    if (bytes[start] == '#') {
      return judgeComment(bytes, start, trimmedEnd);
    }
    boolean utf16 = end - start > 1 && (bytes[start] & bytes[start + 1]) == (byte) 0xFE;
    return utf16 ? reject(Verdict.BAD, UTF_16, 0) : Verdict.BAD;
  }

  private boolean matchWithSpace(byte[] bytes, int start, int trimmedEnd) {
    Cause firstCause = cause;
    int firstPosition = errorPosition;
    boolean fits = match(bytes, start, trimmedEnd + 1) && fit == Fit.WHOLE && !isW3c();
    reject(Verdict.BAD, firstCause, firstPosition);
    return fits;
  }

  private boolean match(byte[] bytes, int start, int end) {
    if (regex != null) {
      fit = regex.scan(bytes, start, end);
      cause = regex.cause();
      return fit == Fit.WHOLE;
    }
    fit = Fit.NONE;
    for (int i = 0; i < scanners.length && fit != Fit.WHOLE; i++) {
      Fit found = scanners[i].scan(bytes, start, end);
      if (found == Fit.WHOLE || (found == Fit.WITH_TAIL && fit == Fit.NONE)) {
        fit = found;
        format = i;
      } else if (found == Fit.NONE && scanners[i].errorPosition() - line.start > errorPosition) {
        reject(Verdict.BAD, scanners[i].cause(), scanners[i].errorPosition() - line.start);
      }
    }
    line.use(format);
    return fit != Fit.NONE;
  }

  private boolean isW3c() {
    return regex == null && spec.layouts.get(format).format().isW3c();
  }

  private Verdict judgeComment(byte[] bytes, int start, int end) {
    if (regex == null
        && Bytes.equalsIgnoreCase(bytes, start, Math.min(end, start + FIELDS.length), FIELDS)) {
      String text = new String(bytes, start, end - start, spec.charset);
      if (spec.layouts.stream().noneMatch(layout -> layout.format().agreesWith(text))) {
        return reject(Verdict.BAD, OTHER_FIELDS, FIELDS.length);
      }
    }
    return reject(Verdict.COMMENT, COMMENT, NO_POSITION);
  }

  private Verdict reject(Verdict verdict, Cause why, int position) {
    cause = why;
    errorPosition = position;
    return verdict;
  }

  /** False if the first byte shows that a line is neither blank nor a comment. */
  public static boolean mayBeNoRecord(byte[] bytes, int start, int end) {
    return start == end || bytes[start] <= ' ' || bytes[start] == '#';
  }

  /** Whether a line is within the limit, and starts and ends with visible ASCII. */
  private static boolean needsNoTrimming(byte[] bytes, int start, int end) {
    return start < end
        && bytes[start] > ' '
        && bytes[end - 1] > ' '
        && end - start <= LineReader.MAX_LINE;
  }

  private static int skipBom(byte[] bytes, int start, int end) {
    while (start < end && bytes[start] < 0 && Bytes.startsWith(bytes, start, end, BOM)) {
      start += BOM.length;
    }
    return start;
  }

  private static boolean isBlank(byte[] bytes, int start, int end) {
    while (start < end && (bytes[start] == ' ' || bytes[start] == '\t')) {
      start++;
    }
    return start == end;
  }
}
