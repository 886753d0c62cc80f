package io.accesslog.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The engine whose module is being built. Every test named *IT runs once for each. */
final class EngineUnderTest {
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", "-Xmx2g");

  private EngineUnderTest() {}

  static Engine get() {
    return new Engine(
        Path.of(System.getProperty("engine.module")), Path.of(System.getProperty("engine.jdk")));
  }

  /** Skips the test unless the engine's folder starts with one of these. */
  static Engine assumeOneOf(String... names) {
    assumeTrue(Stream.of(names).anyMatch(get().name()::startsWith));
    return get();
  }

  /** Starts it in a new folder below {@code scratch}, or skips the test if it has no Java. */
  static EngineProcess start(Install install, Path scratch, String... jvmOptions)
      throws IOException {
    assumeItsJava();
    List<String> options = new ArrayList<>(QUICK_START);
    options.addAll(List.of(jvmOptions));
    return get().start(install, Files.createTempDirectory(scratch, "engine"), options);
  }

  /** Runs the command line, which must succeed, and gives its standard output. */
  static String accesslog(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, get().project().resolve("bin/accesslog").toString());
    Path errors = get().module().resolve("target/accesslog.log");
    Process cli = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    String output = new String(cli.getInputStream().readAllBytes(), UTF_8);
    assertThat(cli.onExit().join().exitValue()).as(Files.readString(errors)).isZero();
    return output;
  }

  private static void assumeItsJava() throws IOException {
    Properties release = new Properties();
    try (Reader reader = Files.newBufferedReader(get().jdk().resolve("release"))) {
      release.load(reader);
    }
    int java =
        Runtime.Version.parse(release.getProperty("JAVA_VERSION").replace("\"", "")).feature();
    if (get().name().equals("hive-4.2") && java < 21) {
      String reason =
          "Hive 4.2 is SKIPPED: it needs Java 21 or later. Name one with -Djdk21.home=DIR.";
      System.err.println(reason);
      assumeTrue(false, reason);
    }
  }
}
