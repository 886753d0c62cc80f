package io.accesslog.batch;

import io.accesslog.core.io.LineReader;
import io.accesslog.core.read.LineKind;
import io.accesslog.core.read.RowReader;
import io.accesslog.core.read.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the lines that start in one range of a file's bytes, so that ranges which touch
 * give each line once. It does not close its stream. Not thread-safe.
 */
public final class LineRange {
  /** Holds a few batches of lines, and stays in a processor's cache. */
  public static final int BUFFER_SIZE = 1 << 20;

  private final String file;
  private final LineReader reader;
  private final long rangeStart;
  private final long rangeEnd;
  private final long origin;
  private final int headerLines;

  private boolean started;
  private long offset;
  private long lineNumber;
  private boolean lacksBreak;

  LineRange(String file, InputStream in, long start, long end, int headerLines, byte[] buffer) {
    this.file = file;
    this.headerLines = headerLines;
    reader = new LineReader(in, buffer);
    rangeStart = start;
    rangeEnd = end;
    origin = firstByteNeeded(start);
  }

  /** All lines of a stream. The buffer may be that of a range which is finished with. */
  public static LineRange whole(String file, InputStream in, byte[] buffer) {
    return of(file, in, 0, Long.MAX_VALUE, buffer);
  }

  /**
   * The stream must be at {@link #firstByteNeeded}, and go on past {@code end} as the file does.
   */
  public static LineRange of(String file, InputStream in, long start, long end, byte[] buffer) {
    return new LineRange(file, in, start, end, 0, buffer);
  }

  /** The byte before a range tells whether a line starts with it. */
  public static long firstByteNeeded(long start) {
    return Math.max(start - 1, 0);
  }

  /** A failure's message, with the place of its line. */
  public static String describe(UnreadableException failure, String file, long offset) {
    return failure.getMessage() + " The line starts at byte " + offset + " of " + file + ".";
  }

  static IOException cannotRead(String file, Throwable cause) {
    return new IOException("Cannot read " + file + ": " + cause.getMessage(), cause);
  }

  /** Moves to the next line, if the range has one. Earlier lines may be overwritten. */
  public boolean next() throws IOException {
    try {
      if (!started && ownsNext()) {
        skipToFirstLine();
      }
      return ownsNext() && advance();
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw cannotRead(file, e);
    }
  }

  public String file() {
    return file;
  }

  /** The buffer that holds the current line, which has no line break in it. */
  public byte[] bytes() {
    return reader.buffer();
  }

  public int start() {
    return reader.start();
  }

  public int end() {
    return reader.end();
  }

  /** Where the current line starts in the file. Offsets count uncompressed bytes. */
  public long offset() {
    return offset;
  }

  public long nextOffset() {
    return origin + reader.nextOffset();
  }

  /** From 1 for the range's first line. At the end, how many lines it had. */
  public long lineNumber() {
    return lineNumber;
  }

  /** Whether the line read last ends the file with no line break. */
  public boolean lacksBreak() {
    return lacksBreak;
  }

  public boolean hasStarted() {
    return started;
  }

  /** Reads the next line as a row if it is in the range and in the buffer, and else gives null. */
  @Nullable LineKind readBuffered(RowReader row) {
    long at = nextOffset();
    if (at >= rangeEnd) {
      return null;
    }
    offset = at;
    LineKind kind = row.readBuffered(reader);
    if (kind != null) {
      lineNumber++;
    }
    return kind;
  }

  private boolean ownsNext() {
    return nextOffset() < rangeEnd;
  }

  private boolean advance() throws IOException {
    offset = nextOffset();
    if (!reader.next()) {
      return false;
    }
    lineNumber++;
    lacksBreak = reader.end() == reader.nextStart();
    return true;
  }

  private void skipToFirstLine() throws IOException {
    started = true;
    if (rangeStart > 0) {
      reader.skipLine(rangeEnd - origin);
    }
    for (int i = 0; i < headerLines && advance(); ) {
      i++;
    }
  }
}
