package io.accesslog.cli.input;

import io.accesslog.cli.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the files that LOG arguments stand for. */
public final class LogFiles {
  public static final String HELP = "A file or a folder, plain or compressed.";

  private final Path directory;
  private final Set<Path> seen = new HashSet<>();
  private final List<LogFile> files = new ArrayList<>();

  private LogFiles(Path directory) {
    this.directory = directory;
  }

  /** Each file once, however many names or links lead to it. Folders are read to any depth. */
  public static List<LogFile> find(Path directory, List<Path> arguments) throws IOException {
    LogFiles found = new LogFiles(directory);
    for (Path argument : arguments) {
      found.add(argument);
    }
    if (found.files.isEmpty()) {
      throw Failure.wrongUse(arguments.get(0) + " holds no files.");
    }
    return List.copyOf(found.files);
  }

  public static long totalSize(List<LogFile> files) {
    return files.stream().mapToLong(LogFile::size).sum();
  }

  private void add(Path name) throws IOException {
    Path path = directory.resolve(name);
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      throw Failure.wrongUse(name + " does not exist.").causedBy(e);
    }
    if (attributes.isOther()) {
      throw Failure.wrongUse(name + " is a pipe or a device; save the log to a file first.");
    }
    if (!Files.isReadable(path)) {
      throw Failure.job(name + " cannot be read: permission denied.");
    }
    if (!seen.add(path.toRealPath())) {
      return;
    }
    if (attributes.isDirectory()) {
      addFolder(name, path);
    } else if (Compression.isUnreadable(name.toString())) {
      throw Failure.wrongUse(name + " must be unpacked first; .gz, .bz2 and .snappy need not be.");
    } else {
      files.add(new LogFile(path, name.toString(), attributes.size()));
    }
  }

  private void addFolder(Path name, Path path) throws IOException {
    try (Stream<Path> entries = Files.list(path)) {
      for (Path entry : entries.sorted().toList()) {
        add(name.resolve(entry.getFileName()));
      }
    }
  }
}
