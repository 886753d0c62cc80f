package io.accesslog.cli.input;

import io.accesslog.cli.Failure;
import io.accesslog.core.io.LineReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/**
 * One input file.
 *
 * @param name the path as the user would write it
 * @param size its bytes on disk
 */
public record LogFile(Path path, String name, long size) {
  public interface Reading {
    void read(LineReader lines) throws IOException;
  }

  /** Such as ".gz", or "" for a plain file. */
  public String compressionSuffix() {
    // Rotation can leave an empty file with any suffix.
    return size == 0 ? "" : Compression.suffix(name);
  }

  public boolean isHiddenFromHadoop() {
    String fileName = String.valueOf(path.getFileName());
    return fileName.startsWith("_") || fileName.startsWith(".");
  }

  /** Hands the file's lines to {@code reading}, and tells {@code progress} of each disk read. */
  public void read(LongConsumer progress, Reading reading) {
    try (InputStream disk = Files.newInputStream(path);
        InputStream in = Compression.decompress(compressionSuffix(), counted(disk, progress))) {
      reading.read(new LineReader(in));
    } catch (IOException e) {
      throw Failure.job(name + " cannot be read: " + e.getMessage()).causedBy(e);
    }
  }

  private static InputStream counted(InputStream in, LongConsumer progress) {
    return new FilterInputStream(in) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        progress.accept(Math.max(count, 0));
        return count;
      }
    };
  }
}
