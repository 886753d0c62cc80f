package io.accesslog.cli;

import io.accesslog.cli.hive.EmbeddedHive;
import io.accesslog.cli.terminal.Console;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a command takes from the process around it.
 *
 * @param directory where the user's relative paths start
 * @param scratch a folder that is removed when the process ends
 */
record Environment(Console console, Path directory, Path scratch, HiveSource hive) {
  /** Gives a session, which lasts as long as the process. */
  interface HiveSource {
    /** With a null warehouse, tables are thrown away with the scratch folder. */
    EmbeddedHive open(Path scratch, @Nullable Path warehouse) throws IOException;
  }
}
