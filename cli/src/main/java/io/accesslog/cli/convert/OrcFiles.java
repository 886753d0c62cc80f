package io.accesslog.cli.convert;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;

/** The ORC files that Hive wrote for one table. */
final class OrcFiles {
  private final Configuration conf = new Configuration(false);
  private final List<Path> files;

  OrcFiles(Path table) throws IOException {
    files = OutputFolder.entries(table).stream().filter(Files::isRegularFile).toList();
  }

  /** Moves the files with rows into a folder, as part-00000.orc and so on. Returns their sizes. */
  Totals moveTo(Path folder) throws IOException {
    long rows = 0;
    long bytes = 0;
    int parts = 0;
    for (Path file : files) {
      long fileRows = rows(file);
      if (fileRows > 0) {
        rows += fileRows;
        bytes += Files.size(file);
        Files.move(file, folder.resolve(String.format(Locale.ROOT, "part-%05d.orc", parts++)));
      }
    }
    return new Totals(rows, bytes);
  }

  record Totals(long rows, long bytes) {}

  /** Writes each value of the table's one BINARY column as a line. */
  void writeLines(Path target) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
      for (Path file : files) {
        writeLines(file, out);
      }
    }
  }

  private void writeLines(Path file, OutputStream out) throws IOException {
    try (Reader reader = open(file);
        RecordReader rows = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (rows.nextBatch(batch)) {
        BytesColumnVector lines = (BytesColumnVector) batch.cols[0];
        for (int row = 0; row < batch.size; row++) {
          int at = lines.isRepeating ? 0 : row;
          out.write(lines.vector[at], lines.start[at], lines.length[at]);
          out.write('\n');
        }
      }
    }
  }

  private long rows(Path file) throws IOException {
    try (Reader reader = open(file)) {
      return reader.getNumberOfRows();
    }
  }

  private Reader open(Path file) throws IOException {
    return OrcFile.createReader(
        new org.apache.hadoop.fs.Path(file.toUri()), OrcFile.readerOptions(conf));
  }
}
