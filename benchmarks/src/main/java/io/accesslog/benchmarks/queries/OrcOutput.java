package io.accesslog.benchmarks.queries;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.jspecify.annotations.Nullable;

/** The one ORC file that a CTAS of one task wrote, read without Hive. */
record OrcOutput(Path file) {
  static OrcOutput in(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      List<Path> files = entries.filter(path -> !path.toFile().isHidden()).toList();
      if (files.size() != 1) {
        throw new IllegalStateException("One task should write one file, but there are " + files);
      }
      return new OrcOutput(files.get(0));
    }
  }

  double megabytes() throws IOException {
    return Files.size(file) / 1e6;
  }

  /** Of a file whose columns are all strings. */
  long digest() throws IOException {
    Digest digest = new Digest();
    try (Reader reader = open();
        RecordReader rows = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (rows.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          List<@Nullable String> values = new ArrayList<>();
          for (ColumnVector column : batch.cols) {
            values.add(((BytesColumnVector) column).toString(row));
          }
          digest.add(values, 1);
        }
      }
    }
    return digest.value();
  }

  private Reader open() throws IOException {
    return OrcFile.createReader(
        new org.apache.hadoop.fs.Path(file.toUri()), OrcFile.readerOptions(new Configuration()));
  }
}
