package io.accesslog.cli;

import io.accesslog.cli.hive.EmbeddedHive;
import io.accesslog.cli.hive.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The one Hive session of the test JVM, with the project's functions registered. A failed statement
 * throws {@link io.accesslog.cli.hive.HiveFailure}.
 */
public final class TestHive {
  private static EmbeddedHive hive;

  private TestHive() {}

  /** Undoes {@link #set} when closed. */
  public interface Restore extends AutoCloseable {
    @Override
    void close();
  }

  /** The checkout's top folder. */
  public static Path root() {
    return Path.of(System.getProperty("accesslog.root")).toAbsolutePath().normalize();
  }

  public static synchronized EmbeddedHive hive() {
    if (hive == null) {
      try {
        Path scratch = Files.createTempDirectory("hive");
        hive = EmbeddedHive.start(scratch, scratch.resolve("warehouse"), Map.of());
        Path functions = root().resolve("sql/functions.sql");
        if (Files.exists(functions)) {
          hive.runScript(Files.readString(functions));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return hive;
  }

  /** The rows of one statement, spelled as in {@link Result}. */
  public static List<List<String>> query(String sql) {
    return hive().execute(sql).rows();
  }

  /** Runs one statement, or several with semicolons between them. */
  public static List<Result> execute(String sql) {
    return hive().runScript(sql);
  }

  /** Changes settings, given as key, value, key, value, for a try-with-resources block. */
  public static Restore set(String... keysAndValues) {
    Map<String, String> former = new HashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      former.put(keysAndValues[i], hive().set(keysAndValues[i], keysAndValues[i + 1]));
    }
    return () -> former.forEach(hive()::set);
  }
}
