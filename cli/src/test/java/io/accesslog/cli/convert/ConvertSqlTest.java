package io.accesslog.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.cli.TestHive;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertSqlTest {
  @Test
  void theLogsAreScannedOnceAndInBatches(@TempDir Path folder) {
    ConvertSql sql = new ConvertSql(Map.of("log.format", "combined"), null, OrcCodec.DEFAULT);
    String plan;
    try (var restore = TestHive.set("hive.strict.timestamp.conversion", "false")) {
      plan =
          TestHive.executeAsUser(
                  "CREATE DATABASE convert_plan; USE convert_plan;"
                      + String.join(";", sql.createTables(folder.resolve("logs"), folder))
                      + "; EXPLAIN VECTORIZATION "
                      + sql.insert())
              .toString();
    }
    assertThat(plan)
        .containsOnlyOnce("Map Vectorization:")
        .contains("hive.vectorized.use.vectorized.input.format IS true", "AccessLogInputFormat")
        .doesNotContain("vectorized: false", "usesVectorUDFAdaptor: true");
  }
}
