package io.accesslog.cli.convert;

import io.accesslog.cli.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The folder that a conversion fills. Work happens in a subfolder, which is on the same disk and
 * which readers of ORC skip. Unless {@link #commit} is reached, all is as it was before, also after
 * Ctrl-C.
 */
public final class OutputFolder implements AutoCloseable {
  private static final String WORK = "_incomplete";

  private final Path folder;
  private final Path link;
  private final List<Path> createdFolders = new ArrayList<>();
  private final List<Path> ownEntries = new ArrayList<>();
  private final Thread onInterrupt = new Thread(this::discard);
  private boolean ended;

  private OutputFolder(Path folder, Path link) {
    this.folder = folder;
    this.link = link;
  }

  /** Changes nothing. {@code name} is the folder as the user wrote it. */
  public static void requireEmpty(Path folder, Path name) throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      throw Failure.wrongUse(name + " is not a folder.");
    }
    if (!entries(folder).isEmpty()) {
      throw notEmpty(name);
    }
  }

  /** Takes the folder for this process. {@code link} is a free name in the scratch folder. */
  public static OutputFolder claim(Path folder, Path name, Path link) throws IOException {
    OutputFolder output = new OutputFolder(folder, link);
    Runtime.getRuntime().addShutdownHook(output.onInterrupt);
    try {
      output.prepare(name);
      return output;
    } catch (IOException | RuntimeException e) {
      output.close();
      throw e;
    }
  }

  private synchronized void prepare(Path name) throws IOException {
    for (Path up = folder; up != null && Files.notExists(up); up = up.getParent()) {
      createdFolders.add(up);
    }
    Files.createDirectories(folder);
    try {
      // Of two commands with the same output, only one can make this.
      ownEntries.add(Files.createDirectory(folder.resolve(WORK)));
    } catch (FileAlreadyExistsException e) {
      throw notEmpty(name).causedBy(e);
    }
    if (entries(folder).size() > 1) {
      throw notEmpty(name);
    }
    Files.createSymbolicLink(link, folder.resolve(WORK));
  }

  /** The work folder, under a name with no character that means something to Hadoop. */
  Path work() {
    return link;
  }

  /** Moves what {@code finished}, a folder in {@link #work}, holds into the output folder. */
  synchronized void commit(Path finished) throws IOException {
    if (ended) {
      throw Failure.job("Interrupted.");
    }
    for (Path entry : entries(finished)) {
      ownEntries.add(Files.move(entry, folder.resolve(entry.getFileName())));
    }
    FileUtils.deleteDirectory(folder.resolve(WORK).toFile());
    ended = true;
  }

  @Override
  public void close() {
    discard();
  }

  private synchronized void discard() {
    if (ended) {
      return;
    }
    ended = true;
    try {
      // First, so that tasks which are still running cannot make files here again.
      Files.deleteIfExists(link);
      ownEntries.forEach(entry -> FileUtils.deleteQuietly(entry.toFile()));
      for (Path created : createdFolders) {
        if (Files.isDirectory(created) && entries(created).isEmpty()) {
          Files.delete(created);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Failure notEmpty(Path name) {
    return Failure.wrongUse(name + " is not empty; name a new or empty folder.");
  }

  static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }
}
