package io.accesslog.benchmarks.queries;

import static java.util.Objects.requireNonNull;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.generator.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** A temporary folder for inputs and warehouses, removed when the JVM ends. */
final class Scratch {
  private final Path folder;

  Scratch() throws IOException {
    folder = Files.createTempDirectory("accesslog-benchmarks").toRealPath();
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
  }

  Path folder() {
    return folder;
  }

  /** Writes a log, alone in a new folder. */
  Path log(LogStyle style, Stream<Request> requests) throws IOException {
    Path file = Files.createTempDirectory(folder, "log").resolve("access.log");
    style.write(requests, file);
    return file;
  }

  static Path folderOf(Path log) {
    return requireNonNull(log.getParent());
  }

  /** A new folder in which a file appears many times, at no cost in disk or page cache. */
  Path repeated(Path file, int times) throws IOException {
    Path copies = Files.createTempDirectory(folder, "copies");
    for (int copy = 0; copy < times; copy++) {
      Files.createLink(copies.resolve("copy" + copy), file);
    }
    return copies;
  }

  private void remove() {
    List<ProcessHandle> children = ProcessHandle.current().descendants().toList();
    children.forEach(ProcessHandle::destroyForcibly);
    children.forEach(child -> child.onExit().join());
    FileUtil.fullyDelete(folder.toFile());
  }
}
