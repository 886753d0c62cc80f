package io.accesslog.engines;

import io.accesslog.engines.inside.HiveMain;
import io.accesslog.engines.inside.SparkMain;
import io.accesslog.engines.inside.UrlClassLoaderMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** An engine, known by its folder under engines/, where the build has left its class path. */
public record Engine(Path module, Path jdk) {
  /** What follows STORED AS for a table on our InputFormat. */
  public static final String INPUT_FORMAT =
      "INPUTFORMAT 'io.accesslog.serde.AccessLogInputFormat'"
          + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'";

  /** The JVM option that gives Spark our functions. */
  public static final String EXTENSION =
      "-Dspark.sql.extensions=io.accesslog.spark.AccessLogExtensions";

  /** Behind UTC by a time with minutes, so that a wrong zone moves both the clock and the date. */
  private static final ZoneId JVM_ZONE = ZoneId.of("America/St_Johns");

  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  public String name() {
    return module.getFileName().toString();
  }

  boolean isSpark() {
    return name().startsWith("spark");
  }

  /** The zone in which this engine prints a TIMESTAMP. */
  ZoneId displayZone() {
    return isSpark() ? JVM_ZONE : ZoneOffset.UTC;
  }

  /** The root of the checkout. */
  public Path project() {
    return module.resolve("../..").normalize();
  }

  /** Starts a JVM that works in {@code scratch} and can use the built jar. Its options win. */
  public EngineProcess start(Install install, Path scratch, List<String> jvmOptions)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(jdk.resolve("bin/java").toString());
    OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.add("-Duser.timezone=" + JVM_ZONE);
    command.add("-Dfile.encoding=UTF-8");
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(scratch.resolve("tmp")));
    // Standard output carries the answers, so the JVM must not write there.
    command.addAll(List.of("-Xlog:disable", "-XX:+DisplayVMOutputToStderr"));
    if (isSpark()) {
      command.add("-Dspark.sql.catalogImplementation=hive");
    }
    command.addAll(jvmOptions);
    command.addAll(isSpark() ? sparkArguments(install) : hiveArguments(install));

    Path log = Files.createTempFile(module.resolve("target"), install.label() + "-", ".log");
    EngineProcess process = new EngineProcess(command, scratch, log);
    if (install == Install.ADD_JAR) {
      process.run("ADD JAR " + bundle().toUri());
    }
    return process;
  }

  private List<String> sparkArguments(Install install) throws IOException {
    List<String> arguments = new ArrayList<>();
    arguments.addAll(List.of("-cp", classPath(), "org.apache.spark.deploy.SparkSubmit"));
    if (install == Install.CLASS_PATH) {
      arguments.addAll(List.of("--jars", bundle().toUri().toString()));
    }
    arguments.addAll(List.of("--class", SparkMain.class.getName(), "spark-internal"));
    return arguments;
  }

  private List<String> hiveArguments(Install install) throws IOException {
    List<String> arguments = new ArrayList<>();
    if (install == Install.CLASS_PATH) {
      // These two are what Hive's own script makes of HIVE_AUX_JARS_PATH.
      arguments.add("-Dhive.aux.jars.path=" + bundle().toUri());
      arguments.addAll(List.of("-cp", classPath() + File.pathSeparator + bundle()));
    } else {
      arguments.addAll(List.of("-cp", classPath()));
    }
    if (name().startsWith("hive-3")) {
      arguments.addAll(List.of("-Dhive.execution.engine=mr", UrlClassLoaderMain.class.getName()));
    } else {
      arguments.add("-Dhive.execution.engine=tez");
    }
    arguments.add(HiveMain.class.getName());
    return arguments;
  }

  private Path bundle() {
    return project().resolve("bundle/target/accesslog-hive.jar");
  }

  private String classPath() throws IOException {
    return String.join(
        File.pathSeparator,
        module.resolve("target/classes").toString(),
        module.resolveSibling("harness/target/classes").toString(),
        module.resolveSibling("harness/target/test-classes").toString(),
        Files.readString(module.resolve("target/classpath.txt")));
  }
}
