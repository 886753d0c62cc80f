package io.accesslog.cli;

import io.accesslog.cli.failure.Failure;
import io.accesslog.cli.input.FormatDetector;
import io.accesslog.cli.input.Input;
import io.accesslog.cli.input.LogFile;
import io.accesslog.cli.terminal.Console;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how lines are read. */
final class FormatOptions {
  private static final String FORMAT = "log.format";

  @Option(
      names = "--format",
      paramLabel = "F",
      description =
          "A preset, an nginx log_format or an Apache LogFormat. Default: the preset that fits.")
  private @Nullable String format;

  @Option(
      names = "--property",
      paramLabel = "K=V",
      description = "A table property, such as log.timezone=Asia/Shanghai.")
  private Map<String, String> given = new LinkedHashMap<>();

  /** The table's properties, and the logs that are to be read with them. */
  Input resolve(List<LogFile> files, Console console) throws IOException {
    return new Input(properties(files, console), files);
  }

  /** The table's properties, checked, with a detected format if none was given. */
  Map<String, String> properties(List<LogFile> files, Console console) throws IOException {
    Map<String, String> properties = new TreeMap<>(given);
    properties.values().removeIf(String::isEmpty);
    if (properties.containsKey("input.regex") || properties.containsKey("log.columns")) {
      throw Failure.wrongUse(
          "input.regex and log.columns need a column list; write the table with 'accesslog sql'.");
    }
    if (format != null && !format.isEmpty() && properties.put(FORMAT, format) != null) {
      throw Failure.wrongUse("Give either --format or --property " + FORMAT + ", not both.");
    }
    if (!properties.containsKey(FORMAT)) {
      List<String> formats = new FormatDetector(properties).detect(files);
      console.note("Format: " + String.join(" and ", formats));
      properties = FormatDetector.withFormats(properties, formats);
    }
    TableSpec.of(properties);
    return properties;
  }
}
