package io.accesslog.cli;

import static io.accesslog.cli.Logs.CUT_OFF;
import static io.accesslog.cli.Logs.GOOD;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs as people have them. */
class InputsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"gz, a.gz", "bzip2, a.bz2", "zstd, a.zst", "xz, a.xz"})
  void readsEveryStreamOfACompressedLogOrFails(String codec, String name) throws Exception {
    byte[] one = packed(codec, GOOD.getBytes(UTF_8));
    byte[] two = Arrays.copyOf(one, 2 * one.length);
    System.arraycopy(one, 0, two, one.length, one.length);
    assertThat(check(name, two).out()).startsWith("2 good lines, 0 bad");
    assertThat(check("unnamed", two).out()).startsWith("2 good lines, 0 bad");
    assertThat(piped(two, "check", "-").out()).startsWith("2 good lines, 0 bad");

    byte[] damaged = two.clone();
    damaged[one.length + 1] ^= 1;
    for (byte[] broken :
        new byte[][] {
          GOOD.getBytes(UTF_8),
          damaged,
          Arrays.copyOf(two, 1),
          Arrays.copyOf(two, one.length + 1),
          Arrays.copyOf(two, one.length + 20),
          Arrays.copyOf(two, two.length - 1)
        }) {
      Run run = check(name, broken);
      assertThat(run.err()).as("%d bytes", broken.length).contains(name + " cannot be read");
      assertThat(run.exitCode()).isEqualTo(1);
    }
  }

  @Test
  void readsUtf16AlsoCompressed() throws Exception {
    String text = "\uFEFF" + GOOD.replace("curl", "café 😀").replace("\n", "\r\n");
    Files.writeString(folder.resolve("le"), text, UTF_16LE);
    Files.write(folder.resolve("be.gz"), packed("gz", text.getBytes(UTF_16BE)));
    Run.piped(folder, "convert", "le", "be.gz", "--out", "out");

    assertThat(OrcContents.of(folder.resolve("out")).rows())
        .hasSize(2)
        .allMatch(row -> row.contains("\"café 😀\"") && row.startsWith("\"203.0.113.9\""));
  }

  @Test
  void aPipeLongerThanItsSampleLosesNothing() throws IOException {
    byte[] text = (GOOD.repeat(20_000) + CUT_OFF).getBytes(UTF_8);

    assertThat(piped(text, "check", "-").out())
        .startsWith("20,000 good lines, 1 bad line")
        .contains("standard input:20001");
    assertThat(piped(text, "convert", "-", "--out", "out", "--append").out())
        .startsWith("20,000 rows");
    assertThat(piped(text, "convert", "-", "--out", "out", "--append").out()).startsWith("0 rows");
  }

  @Test
  void refusesAnArchiveUnderAnyName() throws Exception {
    byte[] zip = "PK\3\4 and so on".getBytes(UTF_8);
    for (Run run :
        new Run[] {check("a.zip", zip), check("a", zip), check("a.gz", packed("gz", zip))}) {
      assertThat(run.err()).contains("must be unpacked first: it is a zip archive");
      assertThat(run.exitCode()).isEqualTo(2);
    }
  }

  @Test
  void aFileWithNoAccessLineIsNamedOnceAndLeftOut() throws IOException {
    Files.writeString(folder.resolve("access.log"), GOOD.repeat(20) + CUT_OFF);
    Files.writeString(
        folder.resolve("error.log"), "2026/03/02 10:00:00 [error] 7#7: no\n".repeat(600));

    for (Run run :
        new Run[] {
          Run.piped(folder, "check", "."), Run.piped(folder, "check", ".", "--format", "combined")
        }) {
      assertThat(run.err()).containsOnlyOnce("error.log").contains("Skipped");
      assertThat(run.out()).startsWith("20 good lines, 1 bad line").doesNotContain("error.log");
    }
  }

  @Test
  void findsAWrapperAfterStartUpText() throws IOException {
    String wrapper = "2026-03-02T10:00:00.000000001Z stdout F ";
    String text = (wrapper + "Starting the server\n").repeat(250) + (wrapper + GOOD).repeat(5);
    Run run = check("a.log", text.getBytes(UTF_8));

    assertThat(run.err()).isEqualTo("Format: combined, with log.prefix=cri\n");
    assertThat(run.out()).startsWith("5 good lines, 250 bad lines");
  }

  @Test
  void theTemplateForUnknownJsonReadsIt() throws IOException {
    Run run = check("a.log", "{\"who\":\"192.0.2.1\",\"code\":200}\n".getBytes(UTF_8));
    assertThat(run.err()).doesNotContain("nearest");
    String template = run.err().replaceFirst("(?s).*--format '(.*)'\n", "$1");

    assertThat(Run.piped(folder, "check", "a.log", "--format", template).out())
        .startsWith("1 good line, 0 bad");
  }

  @Test
  void convertRemarksOnTailsAndOnALastValueThatMayBeCut() throws IOException {
    String common = GOOD.substring(0, GOOD.indexOf(" \"-\""));
    Files.writeString(folder.resolve("a.log"), common + " 0.2\n" + common);
    Run run = Run.piped(folder, "convert", "a.log", "--out", "out", "--format", "common");

    assertThat(run.err()).contains("1 tail", "last line of a.log", "may be cut");
    assertThat(run.out()).startsWith("2 rows");
  }

  private Run check(String name, byte[] content) throws IOException {
    Files.write(folder.resolve(name), content);
    return Run.piped(folder, "check", name);
  }

  private Run piped(byte[] content, String... args) throws IOException {
    InputStream before = System.in;
    System.setIn(new ByteArrayInputStream(content));
    try {
      return Run.piped(folder, args);
    } finally {
      System.setIn(before);
    }
  }

  private static byte[] packed(String codec, byte[] content)
      throws IOException, CompressorException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(codec, file)) {
      out.write(content);
    }
    return file.toByteArray();
  }
}
