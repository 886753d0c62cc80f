package io.accesslog.benchmarks.lines;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * Files in memory that repeat their bytes without end, so that one real reader serves a whole
 * benchmark and neither the disk nor opening a file is measured.
 */
public final class LoopFileSystem extends RawLocalFileSystem {
  static final long LENGTH = 1L << 60;

  private static final Map<Path, byte[]> FILES = new ConcurrentHashMap<>();

  static synchronized Path add(Configuration conf, byte[] content) {
    conf.setClass("fs.loop.impl", LoopFileSystem.class, FileSystem.class);
    conf.setBoolean("fs.loop.impl.disable.cache", true);
    Path file = new Path("loop:/" + FILES.size() + "/access.log");
    FILES.put(file, content);
    return file;
  }

  @Override
  public URI getUri() {
    return URI.create("loop:///");
  }

  @Override
  public FileStatus getFileStatus(Path file) {
    return new FileStatus(LENGTH, false, 1, LENGTH, 0, file);
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) {
    return new FSDataInputStream(new Loop(requireNonNull(FILES.get(file))));
  }

  private static final class Loop extends FSInputStream {
    private final byte[] content;
    private long position;

    Loop(byte[] content) {
      this.content = content;
    }

    @Override
    public int read() {
      return content[(int) (position++ % content.length)] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      int start = (int) (position % content.length);
      int count = Math.min(length, content.length - start);
      System.arraycopy(content, start, buffer, offset, count);
      position += count;
      return count;
    }

    @Override
    public void seek(long target) {
      position = target;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
      return false;
    }
  }
}
