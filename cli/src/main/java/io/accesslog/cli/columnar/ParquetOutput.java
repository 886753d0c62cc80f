package io.accesslog.cli.columnar;

import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** An open stream, as the file that parquet-java asks for. */
record ParquetOutput(OutputStream out) implements OutputFile {
  @Override
  public PositionOutputStream create(long blockSize) {
    FSDataOutputStream counted = new FSDataOutputStream(out, null);
    return new DelegatingPositionOutputStream(counted) {
      @Override
      public long getPos() {
        return counted.getPos();
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSize) {
    return create(blockSize);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
