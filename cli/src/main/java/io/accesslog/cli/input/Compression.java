package io.accesslog.cli.input;

import io.accesslog.batch.Decompression;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Compression as Hive sees it: by the file's suffix, through Hadoop's codecs. */
final class Compression {
  private static final Set<String> READABLE = Set.of(".gz", ".bz2", ".snappy", ".deflate");

  /** Hadoop would take these for text, or needs a native library for them. */
  private static final Set<String> UNREADABLE =
      Set.of(
          ".zst",
          ".xz",
          ".lz4",
          ".lzo",
          ".br",
          ".zip",
          ".7z",
          ".tar",
          ".tgz",
          ".tar.gz",
          ".tar.bz2");

  private Compression() {}

  /** The suffix that names the file's codec, in lower case, or "" for a plain file. */
  static String suffix(String name) {
    return READABLE.stream().filter(name.toLowerCase(Locale.ROOT)::endsWith).findAny().orElse("");
  }

  static boolean isUnreadable(String name) {
    return UNREADABLE.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith);
  }

  static InputStream decompress(String suffix, InputStream in) throws IOException {
    return suffix.isEmpty() ? in : Codecs.open(suffix, in);
  }

  /** Apart, so that a plain file loads no Hadoop class. */
  private static final class Codecs {
    private static final CompressionCodecFactory FACTORY = factory();

    private static CompressionCodecFactory factory() {
      Configuration conf = new Configuration(false);
      conf.setInt("io.file.buffer.size", 1 << 16);
      return new CompressionCodecFactory(conf);
    }

    static InputStream open(String suffix, InputStream in) throws IOException {
      CompressionCodec codec = FACTORY.getCodec(new Path("log" + suffix));
      return Decompression.open(codec, in);
    }
  }
}
