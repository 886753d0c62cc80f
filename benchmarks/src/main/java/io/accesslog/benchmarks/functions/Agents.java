package io.accesslog.benchmarks.functions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user agents of a log in the combined format, or the generator's if no log is named. */
record Agents(String log) {
  static final String GENERATED = "generated";

  private static final Pattern AFTER_REFERER = Pattern.compile("\" \"([^\"]+)\"");

  /** In the log's order, from the start again when it ends. */
  List<@Nullable Object> repeated(int rows) {
    List<@Nullable Object> agents =
        log.equals(GENERATED) ? Inputs.column(request -> request.client().agent()) : read(rows);
    List<@Nullable Object> column = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      column.add(agents.get(row % agents.size()));
    }
    return column;
  }

  /** The same agents, each made unlike any other, so that no cache helps. */
  List<@Nullable Object> allNew(int rows) {
    List<@Nullable Object> column = repeated(rows);
    for (int row = 0; row < rows; row++) {
      column.set(row, column.get(row) + " Build/" + row);
    }
    return column;
  }

  private List<@Nullable Object> read(int most) {
    List<@Nullable Object> agents = new ArrayList<>();
    try (Stream<String> lines = Files.lines(Path.of(log), ISO_8859_1)) {
      lines
          .map(AFTER_REFERER::matcher)
          .filter(Matcher::find)
          .limit(most)
          .forEach(found -> agents.add(found.group(1)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (agents.isEmpty()) {
      throw new IllegalArgumentException(log + " has no line in the combined format.");
    }
    return agents;
  }
}
