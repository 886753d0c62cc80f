package io.accesslog.serde;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.accesslog.batch.Decompression;
import io.accesslog.batch.HadoopSplit;
import io.accesslog.core.format.Presets;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files, as AccessLogInputFormat's readers cut and read them. */
class SplitsTest {
  private static final Path SAMPLE = Path.of("../samples/combined.log");
  private static final List<String> PRESETS = Presets.names();
  private static final String[] ENDINGS = {
    "\n", "\n", "\n", "\r\n", "\r", "\n\n", " \n", "\n# note\n", "\n\0\0\0"
  };

  @Property(tries = 120, seed = "20270102")
  void rowsAndBatchesAgreeForAnySplitBufferLineEndingAndProjection(@ForAll long seed)
      throws Exception {
    Random random = new Random(seed);
    String preset = PRESETS.get(random.nextInt(PRESETS.size()));
    TestTable table = TestTable.of(preset);
    List<String> sample = Files.readAllLines(Path.of("../samples", preset + ".log"), ISO_8859_1);
    AccessLogSerDe serde = table.serde();
    StringBuilder text = new StringBuilder();
    List<Map<String, String>> expected = new ArrayList<>();
    for (int i = random.nextInt(80); i > 0; i--) {
      String line = sample.get(5 + random.nextInt(sample.size() - 5));
      line = random.nextInt(6) == 0 ? line.substring(0, 1 + random.nextInt(line.length())) : line;
      String ending = i == 1 && random.nextBoolean() ? "" : ENDINGS[random.nextInt(ENDINGS.length)];
      text.append(line).append(ending);
      expected.add(
          TestTable.row(serde, (ending.startsWith(" ") ? line + " " : line).getBytes(ISO_8859_1)));
    }
    int[] projection =
        IntStream.range(0, table.fields().size()).filter(i -> random.nextBoolean()).toArray();
    List<String> projected = new ArrayList<>();
    for (int column : projection) {
      projected.add(table.fields().get(column).getFieldName());
    }

    Path file = Files.writeString(Files.createTempFile("splits", ".log"), text, ISO_8859_1);
    List<Map<String, String>> rows = new ArrayList<>();
    List<Map<String, String>> batches = new ArrayList<>();
    for (int start = 0, length; start < text.length(); start += length) {
      // Half of the cuts fall on or beside a line break.
      int nearBreak =
          text.indexOf("\n", start + random.nextInt(3000)) + random.nextInt(-1, 3) - start;
      length =
          Math.min(
              random.nextBoolean() && nearBreak > 0 ? nearBreak : 1 + random.nextInt(12_000),
              text.length() - start);
      int buffer = 1 + random.nextInt(random.nextInt(3) == 0 ? 40 : 20_000);
      rows.addAll(table.rows(TestTable.split(file, start, length, buffer)));
      batches.addAll(table.batches(TestTable.split(file, start, length, buffer), projection));
    }
    Files.delete(file);

    assertThat(rows).isEqualTo(expected);
    expected.forEach(row -> row.keySet().retainAll(projected));
    assertThat(batches).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "snappy", "deflate"})
  void aCompressedFileIsReadOnceAndFailsByNameIfCutOff(String suffix, @TempDir Path folder)
      throws Exception {
    Path file = folder.resolve("access.log." + suffix);
    var codec =
        new CompressionCodecFactory(TestTable.JOB)
            .getCodec(new org.apache.hadoop.fs.Path(file.toUri()));
    try (OutputStream out = codec.createOutputStream(Files.newOutputStream(file))) {
      Files.copy(SAMPLE, out);
    }
    TestTable table = TestTable.of("combined").columns("request", "parse_error");
    byte[] whole = Files.readAllBytes(file);
    assertThat(table.rows(TestTable.split(file, 0, 10))).isEqualTo(table.batches(SAMPLE));
    assertThat(table.rows(TestTable.split(file, 10, whole.length - 10))).isEmpty();

    for (int length : new int[] {20, whole.length / 2, whole.length - 30}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> table.batches(file), "cut to %d of %d", length, whole.length)
          .isInstanceOf(IOException.class)
          .hasMessageContaining(file.toString());
    }
    Files.write(file, new byte[0]);
    assertThat(table.batches(file)).isEmpty();
  }

  @Test
  void snappyCutAnywhereInsideABlockFails() throws IOException {
    Configuration conf = new Configuration(false);
    conf.setInt("io.compression.codec.snappy.buffersize", 1000);
    SnappyCodec codec = new SnappyCodec();
    codec.setConf(conf);
    byte[] text = Arrays.copyOf(Files.readAllBytes(SAMPLE), 3000);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    // One long write makes a block of several chunks, and then an empty block.
    try (OutputStream out = codec.createOutputStream(file, codec.createCompressor())) {
      out.write(text);
    }
    int whole = file.size();
    file.writeBytes(file.toByteArray());

    for (int length = 1; length <= file.size(); length++) {
      InputStream in =
          Decompression.open(codec, new ByteArrayInputStream(file.toByteArray(), 0, length));
      if (length == whole || length == whole - Integer.BYTES) {
        assertThat(in.readAllBytes()).isEqualTo(text);
      } else {
        assertThatThrownBy(in::readAllBytes, "cut to %d", length).isInstanceOf(IOException.class);
      }
    }
  }

  @Test
  void anOverlongLineOrAnyPaddingCostsTheNextRecordNothing(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("padded.log");
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(new byte[20 << 20]);
      out.write(("a\n" + "x".repeat(40 << 20) + "\r\nb").getBytes(ISO_8859_1));
    }
    TestTable table = TestTable.of("$host").columns("host", "parse_error");
    HadoopSplit split = TestTable.whole(file);
    assertThat(table.batches(split, new int[] {0}))
        .extracting(row -> row.get("host"))
        .containsExactly("a", null, "b");
    assertThat(split.lines().bytes().length).isLessThan(17 << 20);
    assertThat(split.lines().nextOffset()).isEqualTo(Files.size(file));
  }

  @Test
  void thePositionIsTheNextRecordsOffsetInAnySplit(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("a.log"), "200\n\n# note\n404\r\n\n500\n");
    var spec = new TableProperties(TestTable.of("$status").properties, null).spec();
    long size = Files.size(file);
    for (long cut = 1; cut < size; cut++) {
      List<Long> offsets = new ArrayList<>();
      for (var split :
          List.of(TestTable.split(file, 0, cut), TestTable.split(file, cut, size - cut))) {
        try (TextReader reader = new TextReader(split, 0, spec, true)) {
          for (long at = reader.getPos(); reader.next(reader.createKey(), reader.createValue()); ) {
            offsets.add(at);
            at = reader.getPos();
          }
        }
      }
      assertThat(offsets).as("cut at %d", cut).containsExactly(0L, 12L, 18L);
    }
  }

  @Test
  void errorsGiveTheFileAndOffset(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("a.log"), "200\n\n404\nxyz\n");
    TestTable table = TestTable.of("$status").columns("status int");
    String place = "The line starts at byte 9 of file:" + file;
    assertThatThrownBy(() -> table.batches(file)).hasMessageContaining(place);
    assertThatThrownBy(() -> table.rows(TestTable.whole(file))).hasMessageContaining(place);
  }
}
