package io.accesslog.batch;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's codecs, with an IOException for a file that is cut off. Left alone, Snappy and LZ4 would
 * drop the last block without a word.
 */
public final class Decompression extends FilterInputStream {
  private final @Nullable Blocks blocks;
  private long delivered;

  private Decompression(InputStream in, @Nullable Blocks blocks) {
    super(in);
    this.blocks = blocks;
  }

  /** The stream is for reading in bulk. */
  public static InputStream open(CompressionCodec codec, InputStream stored) throws IOException {
    Blocks blocks =
        codec instanceof SnappyCodec || codec instanceof Lz4Codec ? new Blocks(stored) : null;
    return new Decompression(codec.createInputStream(blocks != null ? blocks : stored), blocks);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count;
    try {
      count = in.read(buffer, offset, length);
    } catch (IndexOutOfBoundsException e) {
      throw new IOException("The compressed data is damaged", e);
    }
    delivered += Math.max(count, 0);
    if (count < 0 && blocks != null && !blocks.endAfter(delivered)) {
      throw new IOException("The compressed data is cut off or damaged");
    }
    return count;
  }

  /**
   * Watches the framing go by. A block is its plain length and then chunks, each after a length of
   * its own. Hadoop reads those four-byte lengths byte by byte, and only chunks in bulk.
   */
  private static final class Blocks extends FilterInputStream {
    private long promised;
    private long lengths;
    private int lengthBytes;

    Blocks(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      int b = in.read();
      if (b >= 0) {
        lengths = lengths << 8 | b;
        lengthBytes++;
      }
      return b;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      promised += lengths >>> 32;
      lengths = 0;
      lengthBytes = 0;
      return in.read(buffer, offset, length);
    }

    /** Hadoop stops at a block of no length, which is right only at the end of the file. */
    boolean endAfter(long delivered) throws IOException {
      return delivered == promised
          && lengths == 0
          && lengthBytes % Integer.BYTES == 0
          && in.read() < 0;
    }
  }
}
