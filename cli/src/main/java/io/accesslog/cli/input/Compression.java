package io.accesslog.cli.input;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.accesslog.batch.Decompression;
import io.accesslog.core.io.Packing;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.tukaani.xz.XZInputStream;

/** The library that undoes each packing. All of them read streams that follow one another. */
final class Compression {
  private static final int BUFFER_SIZE = 1 << 16;

  /** The most that zstd --long uses. */
  private static final int ZSTD_WINDOW_BITS = 31;

  private static final Set<Packing> READ_BY_HADOOP =
      EnumSet.of(Packing.NONE, Packing.GZIP, Packing.BZIP2, Packing.HADOOP_SNAPPY, Packing.DEFLATE);

  private Compression() {}

  static boolean isReadable(Packing packing) {
    return isReadableByHadoop(packing) || packing == Packing.ZSTD || packing == Packing.XZ;
  }

  /** Without a native library. */
  static boolean isReadableByHadoop(Packing packing) {
    return READ_BY_HADOOP.contains(packing);
  }

  static InputStream decompress(Packing packing, InputStream in) throws IOException {
    if (packing == Packing.NONE) {
      return in;
    }
    InputStream buffered = new BufferedInputStream(in, BUFFER_SIZE);
    return switch (packing) {
      case GZIP -> new GzipCompressorInputStream(buffered, true);
      case BZIP2 -> new BZip2CompressorInputStream(buffered, true);
      case XZ -> new XZInputStream(buffered);
      case ZSTD ->
          new ZstdInputStreamNoFinalizer(lastByteApart(buffered)).setLongMax(ZSTD_WINDOW_BITS);
      default -> HadoopCodecs.open(packing, buffered);
    };
  }

  static InputStream utf16ToUtf8(InputStream in) throws IOException {
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, UTF_16))
        .setCharset(UTF_8)
        .get();
  }

  /**
   * zstd-jni misses a cut-off frame that came in the same read as the end of the frame before it.
   */
  private static InputStream lastByteApart(InputStream in) {
    return new PushbackInputStream(in) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        if (count > 1) {
          unread(buffer[offset + --count]);
        }
        return count;
      }
    };
  }

  /** Apart, so that other files load no Hadoop class. */
  private static final class HadoopCodecs {
    private static final CompressionCodecFactory FACTORY = factory();

    private static CompressionCodecFactory factory() {
      Configuration conf = new Configuration(false);
      conf.setInt("io.file.buffer.size", BUFFER_SIZE);
      return new CompressionCodecFactory(conf);
    }

    static InputStream open(Packing packing, InputStream in) throws IOException {
      return Decompression.open(FACTORY.getCodec(new Path("log" + packing.suffix())), in);
    }
  }
}
