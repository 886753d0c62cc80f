package io.accesslog.cli.hive;

import java.io.IOException;
import java.nio.file.Path;

/** Is asked before Hive changes a local file, from any thread. It refuses by throwing. */
public interface FileGuard {
  /** Before a file or a whole folder is deleted or moved. */
  void beforeRemoving(Path path) throws IOException;

  /** Before a file, which may not exist yet, is written. */
  void beforeWriting(Path file) throws IOException;

  void created(Path file) throws IOException;
}
