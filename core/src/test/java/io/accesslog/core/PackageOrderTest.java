package io.accesslog.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps core's packages in the order that the architecture page gives. */
class PackageOrderTest {
  private static final Path CORE = Path.of("src/main/java/io/accesslog/core");
  private static final Pattern IMPORT =
      Pattern.compile("import (?:static )?io\\.accesslog\\.core\\.(\\w+)");

  @Test
  void eachPackageUsesOnlyThoseAboveIt() throws IOException {
    List<String> rows =
        Files.readAllLines(Path.of("../docs/architecture.md")).stream()
            .dropWhile(line -> !line.startsWith("| package |"))
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> line.split("\\|", -1)[1])
            .toList();
    List<Path> sources;
    try (Stream<Path> files = Files.walk(CORE)) {
      sources = files.filter(Files::isRegularFile).toList();
    }

    assertThat(sources).isNotEmpty();
    for (Path source : sources) {
      String own = CORE.relativize(source).getName(0).toString();
      for (Matcher used = IMPORT.matcher(Files.readString(source)); used.find(); ) {
        if (!used.group(1).equals(own)) {
          assertThat(rowOf(used.group(1), rows))
              .as("%s uses %s", source, used.group(1))
              .isLessThan(rowOf(own, rows));
        }
      }
    }
  }

  private static int rowOf(String name, List<String> rows) {
    return IntStream.range(0, rows.size())
        .filter(i -> rows.get(i).contains("`" + name + "`"))
        .findFirst()
        .orElseThrow();
  }
}
