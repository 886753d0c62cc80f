package io.accesslog.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecompressionTest {
  private static final String TEXT =
      IntStream.range(0, 8).mapToObj(i -> "line " + i * i + "\n").collect(joining());
  private static final Configuration CONF = new Configuration();
  private static final CompressionCodecFactory CODECS = new CompressionCodecFactory(CONF);

  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a.gz", "a.bz2", "a.deflate", "a.snappy"})
  void onlyAWholeStreamMayEndAFile(String name) throws IOException {
    byte[] one = packed(name, TEXT);
    byte[] two = joined(one, one);
    assertThat(unpack(name, one)).isEqualTo(TEXT);
    assertThat(unpack(name, two)).isEqualTo(TEXT + TEXT);

    for (int length = 1; length < two.length; length++) {
      byte[] cut = Arrays.copyOf(two, length);
      if (length != one.length) {
        assertThatThrownBy(() -> unpack(name, cut), "cut to %d of %d", length, two.length)
            .isInstanceOf(IOException.class);
      }
    }
    assertThatThrownBy(() -> unpack(name, joined(one, bytes(TEXT))))
        .isInstanceOf(IOException.class);
  }

  /** Snappy has no checksum. */
  @ParameterizedTest
  @ValueSource(strings = {"a.gz", "a.bz2", "a.deflate"})
  void aDamagedByteFailsOrChangesNothing(String name) throws IOException {
    byte[] two = joined(packed(name, TEXT), packed(name, TEXT));
    int failures = 0;
    for (int i = 0; i < two.length; i++) {
      byte[] damaged = two.clone();
      damaged[i] ^= 0x10;
      try {
        assertThat(unpack(name, damaged)).as("byte %d", i).isEqualTo(TEXT + TEXT);
      } catch (IOException e) {
        failures++;
      }
    }
    assertThat(failures).isGreaterThan(two.length / 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "deflate", "snappy", "lz4", "zst", "xz", "zip", "tar.gz"})
  void aFileThatIsNotWhatItsNameSaysFailsByName(String suffix) throws IOException {
    assertRefused("a." + suffix, bytes(TEXT));
    assertRefused("b." + suffix, packed(suffix.endsWith("gz") ? "a.bz2" : "a.gz", TEXT));
    assertThat(read("empty." + suffix, new byte[0])).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"a.xz, fd377a585a00", "a.lz4, 04224d18", "a.7z, 377abcaf271c", "a.Z, 1f9d90"})
  void packedDataIsNeverText(String name, String signature) {
    byte[] file = joined(HexFormat.of().parseHex(signature), bytes("\n" + TEXT));
    assertRefused(name, file);
    assertRefused("a.log", file);
  }

  @Test
  void norIsAnArchiveOrAFileCompressedTwice() throws IOException {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("a.log"));
    }
    ByteArrayOutputStream tar = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(tar)) {
      out.putArchiveEntry(new TarArchiveEntry("a.log"));
      out.closeArchiveEntry();
    }
    for (byte[] inner : new byte[][] {zip.toByteArray(), tar.toByteArray(), packed("a.gz", TEXT)}) {
      assertRefused("a.log", inner);
      assertRefused("a.gz", packed("a.gz", new String(inner, ISO_8859_1)));
    }
  }

  @Test
  void aLogMayBeNamedAfterABrazilianHost() throws IOException {
    assertThat(read("example.com.br", bytes(TEXT))).isEqualTo(TEXT);
    assertRefused("a.log.br", HexFormat.of().parseHex("1b0f0500c4"));
  }

  private void assertRefused(String name, byte[] file) {
    assertThatThrownBy(() -> read(name, file), name)
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("Cannot read ", name);
  }

  private String read(String name, byte[] file) throws IOException {
    Path path = new Path(Files.write(folder.resolve(name), file).toUri());
    StringBuilder text = new StringBuilder();
    try (HadoopSplit split = new HadoopSplit.Opener(CONF, 0).open(path, 0, file.length)) {
      for (LineRange lines = split.lines(); lines.next(); text.append('\n')) {
        text.append(
            new String(lines.bytes(), lines.start(), lines.end() - lines.start(), ISO_8859_1));
      }
    }
    return text.toString();
  }

  private static String unpack(String name, byte[] file) throws IOException {
    try (InputStream in =
        Decompression.openText(
            name, CODECS.getCodec(new Path(name)), new ByteArrayInputStream(file))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }

  private static byte[] packed(String name, String text) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = CODECS.getCodec(new Path(name)).createOutputStream(file)) {
      out.write(bytes(text));
    }
    return file.toByteArray();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  private static byte[] joined(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
