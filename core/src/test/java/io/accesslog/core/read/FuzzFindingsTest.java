package io.accesslog.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inputs that once broke what the fuzz targets check. */
class FuzzFindingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "%D3333|233333333333 l",
        "$request_time.5|1.12345678.5",
        "$upstream_response_time.5|1.2.5"
      })
  void aLiteralThatCouldContinueANumber(String format, String line) {
    assertThatCode(() -> FormatFuzzer.fuzzerTestOneInput((format + "\0" + line).getBytes(UTF_8)))
        .doesNotThrowAnyException();
  }
}
