package io.accesslog.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.accesslog.core.io.LineReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedTextTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void threadsGetEachLineWholeAndOnce(String lineBreak) throws IOException {
    Random random = new Random(3);
    List<String> lines = new ArrayList<>();
    for (int n = 0; n < 5000; n++) {
      lines.add(n + "x".repeat(random.nextInt(random.nextInt(200) == 0 ? 200_000 : 100)));
    }
    byte[] bytes = String.join(lineBreak, lines).getBytes(UTF_8);
    SharedText text = new SharedText(new LogText("", "", 0, () -> new ByteArrayInputStream(bytes)));

    List<List<String>> shares = new Crew(4).run(() -> linesOf(text));

    assertThat(shares.stream().flatMap(List::stream).sorted().toList())
        .isEqualTo(lines.stream().sorted().toList());
  }

  @Test
  void aFailureReachesTheCallerAndFreesTheOtherThreads() {
    SharedText text =
        new SharedText(
            new LogText(
                "",
                "",
                0,
                () -> {
                  throw new IOException("gone");
                }));
    assertThatThrownBy(() -> new Crew(4).run(() -> linesOf(text))).hasMessage("gone");
  }

  private static List<String> linesOf(SharedText text) throws IOException {
    List<String> lines = new ArrayList<>();
    try (InputStream share = text.newShare()) {
      for (LineReader reader = new LineReader(share, new byte[64]); reader.next(); ) {
        lines.add(
            new String(reader.buffer(), reader.start(), reader.end() - reader.start(), UTF_8));
      }
    }
    return lines;
  }
}
