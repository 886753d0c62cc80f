package io.accesslog.serde;

import io.accesslog.core.io.LineReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;

/**
 * The lines that start inside one split. A file that is compressed or has header lines is read
 * whole by its first split, as MapReduce may cut any file without asking.
 */
final class SplitLines implements Closeable {
  private static final int BUFFER_SIZE = 1 << 20;

  final LineReader lines;
  final String file;

  private final FSDataInputStream stored;
  private final InputStream in;
  private final FileSplit split;

  /** The file offsets of the reader's first byte, and of the first that another split owns. */
  private final long origin;

  private final long end;
  private final int headerLines;
  private int placeholders;
  private boolean started;

  /** {@code placeholders} is how many records the engine will throw away as header lines. */
  SplitLines(FileSplit split, Configuration conf, int headerLines, int placeholders)
      throws IOException {
    this(split, conf, headerLines, placeholders, BUFFER_SIZE);
  }

  SplitLines(FileSplit split, Configuration conf, int headerLines, int placeholders, int maxBuffer)
      throws IOException {
    this.split = split;
    Path path = split.getPath();
    file = path.toString();
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(path);
    boolean whole = codec != null || headerLines > 0;
    boolean first = split.getStart() == 0 && split.getLength() > 0;
    origin = whole ? split.getStart() : Math.max(split.getStart() - 1, 0);
    end = !whole ? split.getStart() + split.getLength() : first ? Long.MAX_VALUE : 0;
    this.headerLines = first ? headerLines : 0;
    this.placeholders = first ? placeholders : 0;
    stored = path.getFileSystem(conf).open(path);
    try {
      in = codec != null && first ? Decompression.open(codec, stored) : stored;
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw failure(e);
    }
    lines =
        new LineReader(
            in, (int) (whole ? maxBuffer : Math.min(maxBuffer, split.getLength() + 4096)));
  }

  /**
   * Whether to hand the engine an empty record now. It skips header lines by dropping records, and
   * must not drop a real one, or a whole batch, in place of a line that is not passed on.
   */
  boolean takePlaceholder() {
    if (placeholders <= 0) {
      return false;
    }
    placeholders--;
    return true;
  }

  /** Whether the next line, if there is one, is this split's. */
  boolean ownsNext() {
    return nextOffset() < end;
  }

  /** Moves {@link #lines} on. Returns the line's offset in the file, or -1 at the split's end. */
  long next() throws IOException {
    try {
      if (!started && ownsNext()) {
        start();
      }
      long offset = nextOffset();
      return ownsNext() && lines.next() ? offset : -1;
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** In a compressed file, this counts uncompressed bytes. */
  long nextOffset() {
    return origin + lines.nextOffset();
  }

  /** Hive takes a position of 0 for the start of a file, and skips its header lines again. */
  long position() {
    return started ? Math.max(nextOffset(), 1) : split.getStart();
  }

  float progress() throws IOException {
    long done = (in == stored ? nextOffset() : stored.getPos()) - split.getStart();
    return Math.max(0, Math.min(1, done / (float) Math.max(split.getLength(), 1)));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void start() throws IOException {
    started = true;
    if (split.getStart() > 0) {
      stored.seek(origin);
      lines.skipLine(end - origin);
    }
    for (int i = 0; i < headerLines && lines.next(); ) {
      i++;
    }
  }

  private IOException failure(Exception cause) {
    return new IOException("Cannot read " + file + ": " + cause.getMessage(), cause);
  }
}
