package io.accesslog.cli.columnar;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** orc-core on a plain stream, which spares the start of a Hadoop file system. */
final class OrcBatchWriter implements BatchWriter {
  private static final long MAX_STRIPE = 64L << 20;

  private final OutputStream out;
  private final Writer writer;

  private OrcBatchWriter(OutputStream out, Writer writer) {
    this.out = out;
    this.writer = writer;
  }

  static BatchWriter create(
      OutputStream out, TypeDescription columns, Encoding encoding, long memory)
      throws IOException {
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(settings(encoding))
            .setSchema(columns)
            .compress(CompressionKind.valueOf(encoding.codec().name()))
            .stripeSize(Math.min(MAX_STRIPE, memory / 2))
            .memory(new MemoryManagerImpl(memory))
            // The first version's run-length coding is quicker, and leaves the codec as much to
            // find.
            .version(encoding.compact() ? OrcFile.Version.V_0_12 : OrcFile.Version.V_0_11)
            .blockPadding(false)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true);
    options.physicalWriter(
        new PhysicalFsWriter(
            new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]));
    return new OrcBatchWriter(out, new WriterImpl(null, new Path("ORC"), options));
  }

  private static Configuration settings(Encoding encoding) {
    Configuration settings = new Configuration(false);
    OrcConf.COMPRESSION_ZSTD_LEVEL.setInt(settings, encoding.zstdLevel());
    // After every batch, since a few long lines can fill a stripe.
    OrcConf.ROWS_BETWEEN_CHECKS.setInt(settings, 1);
    if (!encoding.compact()) {
      // Building dictionaries would be most of the time, and the codec finds the same repeats.
      OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(settings, 0);
    }
    return settings;
  }

  @Override
  public void write(VectorizedRowBatch batch) throws IOException {
    writer.addRowBatch(batch);
  }

  @Override
  public void finish() throws IOException {
    writer.close();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
