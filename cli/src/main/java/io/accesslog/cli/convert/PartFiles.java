package io.accesslog.cli.convert;

import io.accesslog.cli.columnar.BatchWriter;
import io.accesslog.cli.columnar.Encoding;
import io.accesslog.cli.columnar.FileFormat;
import io.accesslog.cli.columnar.FileOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.orc.TypeDescription;

/** Makes the files of one table, for any thread. */
final class PartFiles {
  interface Names {
    /** A free path for a file of a partition's folder, or for "" of the table's own. */
    Path next(String partition, String extension) throws IOException;
  }

  private final Names names;
  private final TypeDescription columns;
  private final FileFormat format;
  private final Encoding encoding;
  private final Queue<Path> made = new ConcurrentLinkedQueue<>();

  PartFiles(Names names, TypeDescription columns, FileFormat format, Encoding encoding) {
    this.names = names;
    this.columns = columns;
    this.format = format;
    this.encoding = encoding;
    // The description numbers its columns on first use, which must not happen on two threads.
    columns.getMaximumId();
  }

  TypeDescription columns() {
    return columns;
  }

  BatchWriter create(String partition, long memory) throws IOException {
    Path file = names.next(partition, format.extension());
    made.add(file);
    return format.create(FileOutput.append(file), columns, encoding, memory);
  }

  long bytes() throws IOException {
    long bytes = 0;
    for (Path file : made) {
      bytes += Files.size(file);
    }
    return bytes;
  }
}
