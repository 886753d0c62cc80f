package io.accesslog.serde;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;

/**
 * Makes a cut-off Snappy or LZ4 file fail, where Hadoop would drop its last block without a word.
 * Those codecs read lengths byte by byte, and in bulk only the bytes that a length has promised.
 */
final class WholeBlocks extends FilterInputStream {
  private WholeBlocks(InputStream in) {
    super(in);
  }

  static InputStream decompress(CompressionCodec codec, InputStream in) throws IOException {
    boolean blocks = codec instanceof SnappyCodec || codec instanceof Lz4Codec;
    return codec.createInputStream(blocks ? new WholeBlocks(in) : in);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    if (count < 0) {
      throw new IOException("Unexpected end of input stream");
    }
    return count;
  }
}
