package io.accesslog.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Time grows no faster than a line. That takes about a second for each format here, and hours if it
 * grew with the square, so the limit tells the two apart on any machine.
 */
class LongLinesTest {
  private static final int FILLER_BYTES = 2_000_000;
  private static final int PLACES = 6;

  /** What makes a parser that backtracks slow. */
  private static final List<String> FILLERS = List.of("\"", " ", "\\", "\" ");

  @ParameterizedTest
  @ValueSource(strings = {"combined", "nginx_quoted", "ingress_nginx", "haproxy", "alb"})
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aHugeLineEndsAndSpoilsNoOther(String preset) throws IOException {
    String line = Files.readAllLines(Path.of("../samples", preset + ".log")).get(0);
    Schema schema = Schema.of(TableSpec.of(Map.of("log.format", preset)), List.of());
    RowReader reader = new RowReader(schema);
    Map<String, String> row = read(schema, reader, line);
    assertThat(reader.isBad()).isFalse();

    for (String filler : FILLERS) {
      String run = filler.repeat(FILLER_BYTES / filler.length());
      for (int place = 0; place <= PLACES; place++) {
        int at = line.length() * place / PLACES;
        read(schema, reader, line.substring(0, at) + run + line.substring(at));

        assertThat(read(schema, reader, line)).isEqualTo(row);
      }
    }
  }

  private static Map<String, String> read(Schema schema, RowReader reader, String line) {
    byte[] bytes = line.getBytes(UTF_8);
    reader.read(bytes, 0, bytes.length);
    return Rows.current(schema, reader);
  }
}
