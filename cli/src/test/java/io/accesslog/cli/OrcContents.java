package io.accesslog.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;

/** A folder of ORC files as orc-core reads it, with no Hive in between. Rows are JSON-like. */
public record OrcContents(CompressionKind codec, String schema, List<String> rows) {
  public static OrcContents of(Path folder) throws IOException {
    List<String> rows = new ArrayList<>();
    OrcContents contents = null;
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        var path = new org.apache.hadoop.fs.Path(file.toUri());
        try (Reader reader =
            OrcFile.createReader(path, OrcFile.readerOptions(new Configuration()))) {
          readRows(reader, rows);
          contents =
              new OrcContents(reader.getCompressionKind(), reader.getSchema().toString(), rows);
        }
      }
    }
    return contents;
  }

  private static void readRows(Reader reader, List<String> rows) throws IOException {
    VectorizedRowBatch batch = reader.getSchema().createRowBatch();
    try (RecordReader records = reader.rows()) {
      while (records.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          StringBuilder text = new StringBuilder();
          for (int column = 0; column < batch.numCols; column++) {
            batch.cols[column].stringifyValue(text.append(column == 0 ? "" : ", "), row);
          }
          rows.add(text.toString());
        }
      }
    }
  }
}
