package io.accesslog.cli.convert;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One stream whose lines are dealt out to several threads, a block at a time. So even a pipe or a
 * gzip file is parsed on all cores.
 */
final class SharedText {
  /** How far a thread reads beyond what it asked for, to reach a line's end. */
  private static final int OVERHANG = 64 << 10;

  private final LogText text;
  private final ReentrantLock turn = new ReentrantLock();
  private @Nullable InputStream source;
  private volatile boolean ended;

  SharedText(LogText text) {
    this.text = text;
  }

  LogText text() {
    return text;
  }

  boolean hasEnded() {
    return ended;
  }

  /** A stream of whole lines that no other share gets. Closing any share ends all. */
  InputStream newShare() {
    return new Share();
  }

  private InputStream source() throws IOException {
    if (source == null) {
      source = new BufferedInputStream(text.opener().open());
    }
    return source;
  }

  private final class Share extends InputStream {
    private byte[] rest = new byte[0];
    private int restStart;
    private int restEnd;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (restStart < restEnd) {
        int count = Math.min(length, restEnd - restStart);
        System.arraycopy(rest, restStart, buffer, offset, count);
        restStart += count;
        return count;
      }
      takeTurn();
      int count = ended ? 0 : source().readNBytes(buffer, offset, length);
      if (count < length) {
        ended = true;
      }
      // In the middle of a very long line, the turn is kept for the next call.
      if (ended || buffer[offset + count - 1] == '\n' || readRestOfLine()) {
        turn.unlock();
      }
      return count > 0 ? count : -1;
    }

    private boolean readRestOfLine() throws IOException {
      if (rest.length == 0) {
        rest = new byte[OVERHANG];
      }
      restStart = 0;
      restEnd = 0;
      InputStream in = source();
      while (restEnd < rest.length) {
        int next = in.read();
        if (next < 0) {
          ended = true;
          return true;
        }
        rest[restEnd++] = (byte) next;
        if (next == '\n') {
          return true;
        }
      }
      return false;
    }

    private void takeTurn() {
      if (!turn.isHeldByCurrentThread()) {
        turn.lock();
      }
    }

    @Override
    public void close() throws IOException {
      takeTurn();
      ended = true;
      try (InputStream last = source) {
        source = null;
      } finally {
        turn.unlock();
      }
    }
  }
}
