package io.accesslog.core.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** The ways in which a file may be compressed or archived, by its name and by its first bytes. */
public enum Packing {
  NONE("plain text", ""),
  // Before the codecs, so that .tar.gz is an archive.
  TAR("a tar archive", ".{257}ustar[\\x00 ][0 ]", ".tar", ".tgz", ".tar.gz", ".tar.bz2"),
  ZIP("a zip archive", "PK\\x03\\x04", ".zip"),
  SEVEN_ZIP("a 7z archive", "7z\\xBC\\xAF", ".7z"),
  GZIP("gzip data", "\\x1F\\x8B", ".gz"),
  BZIP2("bzip2 data", "BZh[1-9](1AY&SY|\\x17rE8P\\x90)", ".bz2"),
  ZSTD("zstd data", "\\x28\\xB5\\x2F\\xFD|[P-_]\\*M\\x18", ".zst"),
  XZ("xz data", "\\xFD7zXZ\\x00", ".xz"),
  LZMA("lzma data", "\\x5D\\x00\\x00|LZIP\\x01", ".lzma"),
  LZO("lzop data", "\\x89LZO\\x00", ".lzo"),
  COMPRESS("the output of compress", "\\x1F\\x9D"),
  FRAMED_LZ4("the output of lz4", "\\x04\\x22M\\x18"),
  FRAMED_SNAPPY("framed Snappy data", "\\xFF\\x06\\x00\\x00sNaPpY|\\x82SNAPPY\\x00"),
  HADOOP_LZ4("Hadoop's LZ4 data", "", ".lz4"),
  HADOOP_SNAPPY("Hadoop's Snappy data", "", ".snappy"),
  DEFLATE("zlib data", "", ".deflate"),
  BROTLI("Brotli data", "", ".br");

  /** How many of a file's first bytes tell its packing. */
  public static final int HEAD_BYTES = 512;

  private static final Pattern BINARY = Pattern.compile("[\\x01-\\x08\\x0E-\\x1A\\x1C-\\x1F]");

  private final String description;
  private final Pattern signature;

  @SuppressWarnings("ImmutableEnumChecker") // Never changed.
  private final String[] suffixes;

  Packing(String description, String signature, String... suffixes) {
    this.description = description;
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
    this.suffixes = suffixes;
  }

  /**
   * The first bytes of a stream that can take {@link #HEAD_BYTES} back, and then gives them again.
   */
  public static byte[] peek(PushbackInputStream in) throws IOException {
    byte[] head = new byte[HEAD_BYTES];
    int length = 0;
    for (int count = 0; count >= 0 && length < head.length; length += Math.max(count, 0)) {
      count = in.read(head, length, head.length - length);
    }
    in.unread(head, 0, length);
    return Arrays.copyOf(head, length);
  }

  /**
   * What a file holds: what its first bytes show, or else what its name says. Rotation can leave an
   * empty file with any suffix, so that is plain.
   *
   * @throws IOException if the bytes are not what the name says
   */
  public static Packing of(String name, byte[] head) throws IOException {
    Packing named = byName(name);
    Packing shown = byContent(head);
    // A log may be named after a Brazilian host.
    if (head.length == 0 || named == NONE || (named == BROTLI && !isBinary(head))) {
      return shown;
    }
    if (shown == named || named == TAR || (shown == NONE && !named.hasSignature())) {
      return named;
    }
    if (shown == FRAMED_LZ4 || shown == FRAMED_SNAPPY) {
      return shown;
    }
    boolean unknown = shown == NONE && isBinary(head);
    throw new IOException(
        "it is named as " + named + " but is " + (unknown ? "damaged, or something else" : shown));
  }

  public static Packing byName(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(packing -> Arrays.stream(packing.suffixes).anyMatch(lowerCase::endsWith))
        .findFirst()
        .orElse(NONE);
  }

  public static Packing byContent(byte[] head) {
    String bytes = new String(head, ISO_8859_1);
    return Arrays.stream(values())
        .filter(packing -> packing.hasSignature() && packing.signature.matcher(bytes).lookingAt())
        .findFirst()
        .orElse(NONE);
  }

  /** Whether text with these first bytes has the byte order mark of UTF-16. */
  public static boolean isUtf16(byte[] head) {
    int mark = head.length < 2 ? 0 : (head[0] & 0xFF) << 8 | (head[1] & 0xFF);
    return mark == 0xFFFE || mark == 0xFEFF;
  }

  /** Such as ".gz", or "" if there is none. */
  public String suffix() {
    return suffixes.length == 0 ? "" : suffixes[0];
  }

  @Override
  public String toString() {
    return description;
  }

  private boolean hasSignature() {
    return !signature.pattern().isEmpty();
  }

  private static boolean isBinary(byte[] head) {
    return BINARY.matcher(new String(head, ISO_8859_1)).find();
  }
}
