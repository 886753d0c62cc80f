package io.accesslog.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.accesslog.core.format.SpecException;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.util.Map;

/** Any format is refused clearly or works. Jazzer's input is a format, a NUL and a line. */
public final class FormatFuzzer {
  private FormatFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    String[] parts = new String(input, UTF_8).split("\0", 2);
    try {
      TableSpec.of(Map.of("log.format", parts[0]));
    } catch (SpecException refused) {
      return;
    }
    Schema table = ScannerFuzzer.everyColumn(Map.of("log.format", parts[0]));
    ScannerFuzzer.check(table, parts[parts.length - 1].getBytes(UTF_8));
  }
}
