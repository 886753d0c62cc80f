package io.accesslog.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs engines/suite on the engine whose module is being built, once for each way to install. */
class SuiteIT {
  /** Hive runs a simple query as a fetch task here, and any other in row mode. */
  private static final Mode ROWS =
      new Mode(
          "rows", "hive.fetch.task.conversion=more", "hive.vectorized.execution.enabled=false");

  private static final Mode VECTORIZED =
      new Mode(
          "vectorized",
          "hive.fetch.task.conversion=none",
          "hive.vectorized.execution.enabled=true");

  private record Mode(String name, String fetch, String vectorize) {
    void check(Step step, Session session, String context) {
      session.run("SET " + fetch);
      session.run("SET " + vectorize);
      step.check(session, context + ", " + name);
    }
  }

  private final Engine engine = EngineUnderTest.get();
  private final Path suite = engine.project().resolve("engines/suite");

  @TempDir private Path scratch;

  @TestFactory
  Stream<DynamicTest> byAddJar() throws IOException {
    return tests(Install.ADD_JAR, "TEXTFILE");
  }

  @TestFactory
  Stream<DynamicTest> fromTheClassPath() throws IOException {
    return tests(Install.CLASS_PATH, Engine.INPUT_FORMAT);
  }

  private Stream<DynamicTest> tests(Install install, String storage) throws IOException {
    assumeTrue(System.getProperty("install", install.label()).equals(install.label()));
    Path logs = Logs.layOut(suite.resolve("logs"), scratch.resolve("logs"));
    Map<String, String> variables =
        Map.of(
            "logs",
            "file://" + logs,
            "project",
            "file://" + engine.project(),
            "storage",
            storage,
            "awkward_ddl",
            awkwardDdl(logs));
    List<String> tags =
        List.of(
            engine.name(),
            engine.isSpark() ? "spark" : "hive",
            install.label(),
            storage.equals("TEXTFILE") ? "textfile" : "input-format");
    List<Step> steps = steps(new Script(variables, engine.displayZone()));

    EngineProcess process = EngineUnderTest.start(install, scratch);
    return steps.stream()
        .filter(step -> step.appliesTo(tags))
        .map(step -> dynamicTest(step.place(), () -> check(step, process, install)))
        .onClose(process::close);
  }

  /** Bash reads the format, because Java could not pass its Chinese in every locale. */
  private String awkwardDdl(Path logs) throws IOException {
    String command = "../../bin/accesslog ddl \"$0\" --format \"$(<awkward.format)\" 2>&1 >\"$1\"";
    Path ddl = scratch.resolve("awkward.sql");
    Process cli =
        new ProcessBuilder(
                "bash", "-c", command, logs.resolve("awkward").toString(), ddl.toString())
            .directory(suite.toFile())
            .start();
    String errors = new String(cli.getInputStream().readAllBytes(), UTF_8);
    assertThat(cli.onExit().join().exitValue()).as(errors).isZero();
    return Files.readString(ddl);
  }

  private List<Step> steps(Script script) throws IOException {
    List<Step> steps = new ArrayList<>(script.read(engine.project().resolve("sql/functions.sql")));
    try (Stream<Path> files = Files.list(suite)) {
      String wanted = System.getProperty("suite", "") + ".sql";
      files
          .filter(file -> file.toString().endsWith(wanted))
          .sorted()
          .map(script::read)
          .forEach(steps::addAll);
    }
    return steps;
  }

  private void check(Step step, Session session, Install install) {
    String context = engine.name() + ", " + install.label();
    if (engine.isSpark()) {
      step.check(session, context);
      return;
    }
    if (step.isQuery() && install == Install.ADD_JAR) {
      ROWS.check(step, session, context);
    }
    VECTORIZED.check(step, session, context);
  }
}
