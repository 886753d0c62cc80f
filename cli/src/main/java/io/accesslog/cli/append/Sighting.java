package io.accesslog.cli.append;

import io.accesslog.cli.input.LogFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One log as this run finds it, and what the {@link Survey} makes of it. */
final class Sighting {
  final LogFile log;
  final Content content;

  /** The recorded contents that it starts with, from the shortest. */
  final List<Fingerprint> starts;

  /** Whether a line with no line break follows the content. */
  final boolean waits;

  /** Its entry, if the file has not been written to since. */
  final @Nullable Entry unchanged;

  /** Whether its lines are, or will be, in the output on its own account. */
  boolean added;

  /** How much of its text the output has already. */
  long done;

  /** Whether its text, which is not recorded, is also in another log. */
  boolean copy;

  Sighting(LogFile log, Starts.Reading reading, @Nullable Entry unchanged) {
    this.log = log;
    this.unchanged = unchanged;
    content = reading.content();
    starts = reading.starts();
    waits = reading.waits();
    done = content.length();
  }

  Fingerprint fingerprint() {
    return content.fingerprint();
  }

  boolean hasNewLines() {
    return done < content.length();
  }

  void passOver() {
    added = false;
    done = content.length();
  }
}
