package io.accesslog.benchmarks.queries;

import io.accesslog.cli.hive.EmbeddedHive;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The far end of a {@link HiveProcess}: runs and times each statement that it is sent. */
final class HiveWorker {
  private static final Map<String, String> SETTINGS =
      Map.of(
          // One task at a time, and one for each step.
          "tez.am.inline.task.execution.max-tasks", "1",
          "tez.grouping.split-count", "1",
          "mapreduce.input.fileinputformat.split.minsize", Long.toString(1L << 40),
          "hive.exec.reducers.max", "1");

  record Reply(double seconds, List<List<@Nullable String>> rows) implements Serializable {}

  private HiveWorker() {}

  /** Takes the warehouse folder, and whether the bundle should be on the class path. */
  public static void main(String[] arguments) throws IOException {
    URL serde = ClassLoader.getSystemResource("io/accesslog/serde/AccessLogSerDe.class");
    if ((serde != null) != Boolean.parseBoolean(arguments[1])) {
      throw new IllegalStateException("The class path is not the one to be measured: " + serde);
    }
    ObjectOutputStream replies = new ObjectOutputStream(System.out);
    replies.flush();
    // Tez prints its progress.
    System.setOut(System.err);
    try {
      EmbeddedHive hive = EmbeddedHive.start(Path.of("."), Path.of(arguments[0]), SETTINGS);
      serve(hive, new ObjectInputStream(System.in), replies);
    } catch (EOFException endOfStatements) {
      System.exit(0);
    } catch (Throwable failure) {
      failure.printStackTrace(System.err);
      System.exit(1);
    }
  }

  private static void serve(
      EmbeddedHive hive, ObjectInputStream statements, ObjectOutputStream replies)
      throws IOException, ClassNotFoundException {
    while (true) {
      String statement = (String) statements.readObject();
      long start = System.nanoTime();
      List<List<@Nullable String>> rows = new ArrayList<>();
      hive.execute(statement).rows().forEach(row -> rows.add(new ArrayList<@Nullable String>(row)));
      replies.writeObject(new Reply((System.nanoTime() - start) / 1e9, rows));
      replies.flush();
    }
  }
}
