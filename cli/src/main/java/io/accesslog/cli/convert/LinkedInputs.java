package io.accesslog.cli.convert;

import io.accesslog.cli.input.LogFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The inputs as one folder of numbered links. Hadoop skips names that start with _ or a dot, and
 * reads commas, colons and glob characters as syntax; through links it sees none of them.
 */
final class LinkedInputs {
  private static final long MIN_TASK_BYTES = 16L << 20;
  private static final long MAX_TASK_BYTES = 2L << 30;
  private static final int USUAL_COMPRESSION_RATIO = 10;
  private static final Pattern LINK = Pattern.compile("(?:file:)?/\\S*/input-(\\d{9})(?:\\.\\w+)?");

  private final Path folder;
  private final List<LogFile> files;

  LinkedInputs(Path folder, List<LogFile> files) throws IOException {
    this.folder = Files.createDirectory(folder);
    this.files = files;
    for (int i = 0; i < files.size(); i++) {
      LogFile file = files.get(i);
      String name = String.format(Locale.ROOT, "input-%09d%s", i, file.compressionSuffix());
      Files.createSymbolicLink(folder.resolve(name), file.path());
    }
  }

  Path folder() {
    return folder;
  }

  /** Puts the user's file names back into a message from Hive. */
  String withRealNames(String message) {
    return LINK.matcher(message)
        .replaceAll(
            link -> Matcher.quoteReplacement(files.get(Integer.parseInt(link.group(1))).name()));
  }

  /** Settings that give every core an equal share, and a small input one task and so one file. */
  Map<String, String> splitSettings(int cores) {
    long diskBytes = 0;
    long textBytes = 0;
    for (LogFile file : files) {
      diskBytes += file.size();
      textBytes += file.size() * (file.compressionSuffix().isEmpty() ? 1 : USUAL_COMPRESSION_RATIO);
    }
    long rounds = textBytes / (cores * MAX_TASK_BYTES) + 1;
    long tasks = Math.min(cores * rounds, textBytes / MIN_TASK_BYTES + 1);
    return Map.of(
        "tez.grouping.split-count", Long.toString(tasks),
        "mapreduce.input.fileinputformat.split.minsize", Long.toString(diskBytes / tasks + 2));
  }
}
