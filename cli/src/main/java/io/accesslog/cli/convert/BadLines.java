package io.accesslog.cli.convert;

import io.accesslog.cli.columnar.FileOutput;
import io.accesslog.core.field.Value;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file of bad lines, which is made for the first of them. All threads share it. */
final class BadLines implements Closeable {
  interface Place {
    Path get() throws IOException;
  }

  private final Place place;
  private @Nullable OutputStream out;

  BadLines(Place place) {
    this.place = place;
  }

  synchronized void add(Value line) throws IOException {
    if (out == null) {
      out = FileOutput.append(place.get());
    }
    out.write(line.bytes(), line.start(), line.length());
    out.write('\n');
  }

  @Override
  public synchronized void close() throws IOException {
    if (out != null) {
      out.close();
    }
  }
}
