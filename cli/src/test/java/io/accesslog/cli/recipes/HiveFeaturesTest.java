package io.accesslog.cli.recipes;

import static io.accesslog.cli.recipes.Recipes.ranking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.accesslog.cli.hive.Result;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class HiveFeaturesTest {
  private final List<Request> requests = Request.ingress();

  @BeforeAll
  static void readSample() throws IOException {
    Recipes.readSample("ingress_nginx");
  }

  @Test
  void complexTypes() throws IOException {
    List<Result> results = Recipes.run("complex-types");

    Stream<String> retries =
        requests.stream()
            .filter(r -> r.get("upstream").contains(", "))
            .map(
                r ->
                    r.get("method")
                        + " "
                        + r.get("upstream").replaceFirst(".* (\\d+), \\d+ \\w+$", "$1"));
    assertThat(
            results.get(0).rows().stream()
                .map(row -> List.of(row.get(0) + " " + row.get(1), row.get(2))))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(ranking(retries, 99));
    Stream<String> names =
        requests.stream()
            .flatMap(r -> Arrays.stream(r.get("query").split("&", -1)))
            .filter(pair -> !pair.isEmpty())
            .map(pair -> pair.replaceFirst("=.*", ""));
    assertThat(results.get(1).rows()).isEqualTo(ranking(names, 5));
  }

  @Test
  void aBucketHoldsSomeClientsWithAllTheirRequests() throws IOException {
    List<List<String>> all = ranking(requests.stream().map(r -> r.get("address")), 1000);
    assertThat(Recipes.run("buckets").get(0).rows())
        .isSubsetOf(all)
        .hasSizeBetween(all.size() / 10, all.size() / 2);
  }

  @Test
  void join() throws IOException {
    List<List<String>> rows = Recipes.run("join").get(0).rows();

    assertThat(rows)
        .hasSize(
            (int)
                requests.stream()
                    .filter(r -> Set.of(401, 403, 404, 500, 502).contains(r.status()))
                    .count())
        .isSortedAccordingTo(Comparator.comparing(row -> row.get(0) + row.get(2)))
        .anySatisfy(row -> assertThat(row).startsWith("404", "Not Found"));
  }

  @Test
  void transform() throws IOException, InterruptedException {
    assumeTrue(
        new ProcessBuilder("sh", "-c", "command -v python3").start().waitFor() == 0,
        "sql/transform.sql is not run: there is no python3");
    Stream<String> devices = requests.stream().map(r -> device(r.get("agent")));
    assertThat(Recipes.run("transform").get(0).rows()).isEqualTo(ranking(devices, 3));
  }

  private static String device(String agent) {
    if (!agent.startsWith("Mozilla/") || agent.contains("compatible")) {
      return "program";
    }
    return agent.contains("Mobile") ? "phone" : "desktop";
  }

  @Test
  void noFromClause() throws IOException {
    assertThat(Recipes.run("no-from"))
        .flatExtracting(Result::rows)
        .containsExactly(List.of("get /index.html"), List.of("beijing"));
  }
}
