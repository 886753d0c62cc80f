package io.accesslog.benchmarks.generator;

import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.benchmarks.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
  /** A whole day, so that the daily curve shows. */
  private static final List<Request> REQUESTS = Traffic.of(1, 20_000).limit(20_000).toList();

  @Test
  void committedSamplesAreTheGeneratorsOutput(@TempDir Path folder) throws IOException {
    SamplesCommand.writeTo(folder);
    for (LogStyle style : LogStyle.values()) {
      String name = style.preset() + ".log";
      assertThat(Project.resolve("samples/" + name))
          .as("run benchmarks/run samples")
          .hasSameBinaryContentAs(folder.resolve(name));
    }
  }

  @Test
  void tutorialSampleHasTheAwkwardLines() throws IOException {
    assertThat(Files.readString(Project.resolve("samples/nginx_quoted.log")))
        .contains("form-data; name=\\x22", "\"2001:db8:", ", 172.16.0.", "04/Mar/2026");
  }

  @Test
  void linesAndBodiesHaveTheSizesOfARealLog() {
    double meanLength =
        REQUESTS.stream()
            .collect(Collectors.averagingInt(r -> LogStyle.NGINX_QUOTED.line(r).length() + 1));
    assertThat(meanLength).isBetween(347.0, 367.0);
    assertThat(REQUESTS.stream().filter(r -> r.bodyLength() > 0).count()).isBetween(1600L, 2000L);
  }

  @Test
  void urlsAreSkewedWithALongTail() {
    Map<String, Long> counts = count(r -> r.resource().uri());
    assertThat(Collections.max(counts.values())).isGreaterThan(400);
    assertThat(Collections.frequency(counts.values(), 1L)).isGreaterThan(3000);
  }

  @Test
  void timeRunsForwardAndEveningsAreBusierThanNights() {
    assertThat(REQUESTS.stream().map(Request::time).toList()).isSorted();
    Map<Integer, Long> byHour = count(r -> r.time().atZone(Traffic.ZONE).getHour());
    assertThat(byHour.get(20)).isGreaterThan(5 * byHour.get(3));
  }

  private static <K> Map<K, Long> count(Function<Request, K> key) {
    return REQUESTS.stream().collect(Collectors.groupingBy(key, Collectors.counting()));
  }
}
