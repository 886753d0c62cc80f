package io.accesslog.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.input.LogFiles;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckerTest {
  @Test
  void countsAndPlacesDoNotDependOnWhereFilesAreCut(@TempDir Path folder) throws IOException {
    String text = "200 1\r\n\r\nbad\n# note\n200 2 tail\n\n200 3\nbad\n200 4";
    Files.writeString(folder.resolve("a"), text);
    Files.writeString(folder.resolve("b"), text);
    List<LogFile> logs = LogFiles.find(folder, List.of(Path.of("a"), Path.of("b")));
    Schema schema = Schema.of(TableSpec.of(Map.of("log.format", "$status $bytes_sent")), List.of());

    List<String> whole = Checker.check(schema, logs, count -> {}).report();
    assertThat(whole)
        .startsWith("8 good lines, 4 bad lines, 2 tails, 6 blank or comment lines")
        .containsSubsequence("  a:5", "  b:5", "  a:9", "  b:9");
    for (int bytes = 1; bytes < text.length(); bytes++) {
      assertThat(Checker.check(schema, logs, count -> {}, bytes).report())
          .as("ranges of %d bytes", bytes)
          .isEqualTo(whole);
    }
  }
}
