package io.accesslog.benchmarks.queries;

import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Request;
import io.accesslog.benchmarks.generator.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileScansTest {
  @Test
  void duckDbAndBatchesReadWhatWasGenerated(@TempDir Path folder) throws IOException {
    Path log = folder.resolve("access.log");
    LogStyle.COMBINED.write(Traffic.busy(5000), log);

    long[] ours = FileScans.batchSums(log);

    assertThat(ours[4]).isEqualTo(Traffic.busy(5000).mapToLong(r -> r.line().length()).sum());
    assertThat(ours[6]).isEqualTo(Traffic.busy(5000).mapToLong(Request::bytes).sum());
    assertThat(FileScans.agree(ours, FileScans.duckDbSums(log))).isTrue();
  }
}
