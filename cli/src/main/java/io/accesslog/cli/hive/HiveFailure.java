package io.accesslog.cli.hive;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A statement that Hive refused or could not finish. The message is Hive's, in full. */
public final class HiveFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A cause in a printed stack trace: its message, and its first frame if that is shown. */
  private static final Pattern CAUSE =
      Pattern.compile(
          "^Caused by: (.*(?:\\n(?!\\tat |\\t\\.\\.\\. |Caused by: ).*)*+)(?:\\n\\tat (\\S+))?",
          Pattern.MULTILINE);

  private static final Pattern PREFIXES =
      Pattern.compile(
          "^(?:FAILED: |Execution Error, return code \\S+ from \\S+ ?"
              + "|[\\w.$]*(?:Exception|Error):? |\\[Error \\d+\\]: )++");

  HiveFailure(String message, Throwable cause) {
    super(message, cause);
  }

  /**
   * The one line that says what went wrong. A task's failure reaches us only as printed stack
   * traces, in which the SerDe's own words, or else the deepest cause, say the most.
   */
  public String reason() {
    String message = String.valueOf(getMessage());
    boolean fromTask = message.contains("\nCaused by: ");
    List<MatchResult> causes = CAUSE.matcher(fromTask ? message : trace()).results().toList();
    String deepest = causes.get(causes.size() - 1).group(1);
    Stream<String> ours = causes.stream().filter(HiveFailure::isOurs).map(cause -> cause.group(1));
    return Stream.concat(ours, fromTask ? Stream.of(deepest) : Stream.of(message, deepest))
        .map(text -> PREFIXES.matcher(oneLine(text)).replaceFirst(""))
        .filter(line -> !line.isEmpty())
        .findFirst()
        .orElse(deepest);
  }

  /** All of a message, up to any stack trace in it. */
  private static String oneLine(String message) {
    return message
        .lines()
        .takeWhile(line -> !line.startsWith("\tat "))
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .collect(joining(" "));
  }

  private static boolean isOurs(MatchResult cause) {
    String frame = cause.group(2);
    return frame != null && frame.startsWith("io.accesslog.");
  }

  private String trace() {
    StringWriter trace = new StringWriter();
    printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
