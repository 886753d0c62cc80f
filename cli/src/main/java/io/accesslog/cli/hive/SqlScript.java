package io.accesslog.cli.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script into statements at the semicolons outside quotes and comments. */
public final class SqlScript {
  private static final Pattern SOURCE = Pattern.compile("(?is)SOURCE\\s+(.+)");
  private static final int MAX_NESTING = 20;

  private SqlScript() {}

  /**
   * The statements, with each {@code SOURCE file} replaced by the file's own, as Hive's CLI does.
   */
  public static List<String> withSources(String script, Path directory) throws IOException {
    return withSources(script, directory, 0);
  }

  private static List<String> withSources(String script, Path directory, int depth)
      throws IOException {
    List<String> all = new ArrayList<>();
    for (String statement : statements(script)) {
      Matcher source = SOURCE.matcher(statement);
      if (!source.matches()) {
        all.add(statement);
      } else if (depth < MAX_NESTING) {
        all.addAll(
            withSources(
                Files.readString(directory.resolve(source.group(1))), directory, depth + 1));
      } else {
        throw new IOException(source.group(1) + " includes itself by SOURCE.");
      }
    }
    return all;
  }

  /** The statements, without comments. Optimizer hints stay. */
  public static List<String> statements(String script) {
    List<String> statements = new ArrayList<>();
    StringBuilder statement = new StringBuilder();
    int at = script.startsWith("\uFEFF") ? 1 : 0;
    while (at < script.length()) {
      int end = tokenEnd(script, at);
      if (script.charAt(at) == ';') {
        statements.add(statement.toString().strip());
        statement.setLength(0);
      } else if (isComment(script, at, end)) {
        statement.append(' ');
      } else {
        statement.append(script, at, end);
      }
      at = end;
    }
    statements.add(statement.toString().strip());
    statements.removeIf(String::isEmpty);
    return statements;
  }

  private static boolean isComment(String script, int at, int end) {
    return end > at + 1
        && (script.startsWith("--", at)
            || (script.startsWith("/*", at) && !script.startsWith("/*+", at)));
  }

  private static int tokenEnd(String script, int at) {
    if (script.startsWith("--", at)) {
      int newline = script.indexOf('\n', at);
      return newline < 0 ? script.length() : newline;
    }
    if (script.startsWith("/*", at)) {
      // One that is never closed goes to Hive as it is, so that no statement vanishes in it.
      int close = script.indexOf("*/", at + 2);
      return close < 0 ? at + 1 : close + 2;
    }
    char first = script.charAt(at);
    return first == '\'' || first == '"' || first == '`' ? quotedEnd(script, at) : at + 1;
  }

  private static int quotedEnd(String script, int open) {
    char quote = script.charAt(open);
    int at = open + 1;
    while (at < script.length() && script.charAt(at) != quote) {
      at += script.charAt(at) == '\\' && quote != '`' ? 2 : 1;
    }
    return Math.min(at + 1, script.length());
  }
}
