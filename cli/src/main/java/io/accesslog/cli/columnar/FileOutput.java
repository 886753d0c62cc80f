package io.accesslog.cli.columnar;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A file's stream whose failures name the file, as Java's "No space left on device" does not. */
public final class FileOutput extends FileOutputStream {
  private static final int BUFFER_SIZE = 64 << 10;

  private final Path file;

  private FileOutput(Path file) throws IOException {
    super(file.toFile(), true);
    this.file = file;
  }

  /** Adds to the file, which is made if it is missing. */
  public static OutputStream append(Path file) throws IOException {
    return new BufferedOutputStream(new FileOutput(file), BUFFER_SIZE);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      super.write(bytes, offset, length);
    } catch (IOException e) {
      throw new IOException(file + " cannot be written: " + e.getMessage() + ".", e);
    }
  }
}
