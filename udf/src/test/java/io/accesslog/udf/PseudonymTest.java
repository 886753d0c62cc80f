package io.accesslog.udf;

import static io.accesslog.udf.Calls.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PseudonymTest {
  @TempDir Path folder;

  /** RFC 4231's cases for HMAC-SHA-256, cut to 128 bits. The key of case 2 is too short for us. */
  static Stream<Arguments> published() {
    return Stream.of(
        Arguments.of("0b".repeat(20), hex("Hi There"), "b0344c61d8db38535ca8afceaf0bf12b"),
        Arguments.of("aa".repeat(20), "dd".repeat(50), "773ea91e36800e46854db8ebd09181a7"),
        Arguments.of(
            "0102030405060708090a0b0c0d0e0f10111213141516171819",
            "cd".repeat(50),
            "82558a389a443c0ea4cc819899f2083a"),
        Arguments.of(
            "0c".repeat(20), hex("Test With Truncation"), "a3b6167473100ee06e0c796c2955552b"),
        Arguments.of(
            "aa".repeat(131),
            hex("Test Using Larger Than Block-Size Key - Hash Key First"),
            "60e431591ee0b67f0d8a26aacbf5b77f"),
        Arguments.of(
            "aa".repeat(131),
            hex(
                "This is a test using a larger than block-size key and a larger than block-size data."
                    + " The key needs to be hashed before being used by the HMAC algorithm."),
            "9b09ffa71b942fcb27635fbcd5b0e944"));
  }

  @ParameterizedTest
  @MethodSource("published")
  void givesThePublishedValueForEachRow(String key, String data, String expected)
      throws IOException, HiveException {
    Path file = Files.write(folder.resolve("key"), HexFormat.of().parseHex(key));
    BytesColumnVector input = new BytesColumnVector();
    BytesColumnVector output = new BytesColumnVector();
    VectorizedRowBatch batch = new VectorizedRowBatch(2);
    batch.cols[0] = input;
    batch.cols[1] = output;
    input.initBuffer();
    for (int row = 0; row < batch.size; row++) {
      input.setVal(row, HexFormat.of().parseHex(data));
    }

    new Pseudonym.VectorPseudonym(0, file.toString().getBytes(UTF_8), 1).evaluate(batch);

    assertThat(output.toString(0)).isEqualTo(expected);
    assertThat(output.toString(batch.size - 1)).isEqualTo(expected);
  }

  @Test
  void everyByteOfTheFileIsKeyAndANewQuerySeesANewKey() throws IOException, HiveException {
    Object plain = call(new Pseudonym(), "alice", key("sixteen bytes ok"));

    assertThat(plain).asString().matches("[0-9a-f]{32}");
    assertThat(call(new Pseudonym(), "alice", key("sixteen bytes ok\n"))).isNotEqualTo(plain);
    assertThat(call(new Pseudonym(), null, key("sixteen bytes ok"))).isNull();
  }

  @Test
  void anUnusableKeyFailsAndIsNotQuoted() throws IOException {
    assertRefused(key("swordfish 15 b."), "this file has 15 bytes");
    assertRefused(key("swordfish".repeat(200_000)), "from 16 bytes to 1 MiB");
    assertRefused(folder.resolve("none").toString(), "none: there is no such file");
    assertRefused(folder.toString(), "it is not a file");
  }

  private static void assertRefused(String keyUri, String reason) {
    assertThatThrownBy(() -> call(new Pseudonym(), "alice", keyUri))
        .isInstanceOf(HiveException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("swordfish");
  }

  private String key(String text) throws IOException {
    return Files.writeString(folder.resolve("key"), text).toString();
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }
}
