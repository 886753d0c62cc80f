package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.generator.LogStyle;
import io.accesslog.benchmarks.rivals.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.io.Text;

/** What a table of {@code nginx_quoted} lines can be asked for. */
public enum Feature {
  STRINGS("eleven fields as STRING"),
  TYPED("eleven fields in their natural types"),
  NATURAL("no column list: fields and derived columns"),
  ONE_COLUMN("status alone"),
  EVENT_TIME("event_time alone"),
  ARG("arg_id alone"),
  QUERY_PARAMS("query_params alone"),
  ESCAPES("eleven STRINGs, eight escapes in every line"),
  GOOD_LINES("with parse_error and bad_line, all lines good"),
  BAD_LINES("with parse_error and bad_line, all lines cut in their last field"),
  INPUT_REGEX("eleven STRINGs by input.regex, tuned");

  private static final String FORMAT = "nginx_quoted";

  final String label;

  Feature(String label) {
    this.label = label;
  }

  Properties table() {
    return this == INPUT_REGEX
        ? Tables.with(columns(), "input.regex", Regexes.tuned(FORMAT).orElseThrow())
        : Tables.with(columns(), "log.format", FORMAT);
  }

  List<Text> lines(int count) {
    return Lines.generated(LogStyle.NGINX_QUOTED, count).stream()
        .map(line -> new Text(alter(line.toString())))
        .toList();
  }

  private Properties columns() {
    List<String> fields = new ArrayList<>(Tables.fieldNames(FORMAT));
    return switch (this) {
      case STRINGS, ESCAPES, INPUT_REGEX -> Tables.strings(fields);
      case TYPED -> Tables.typed(Tables.fields(FORMAT));
      case NATURAL -> Tables.typed(Tables.naturalColumns(FORMAT));
      case ONE_COLUMN -> Tables.of(List.of("status"), List.of("int"));
      case EVENT_TIME -> Tables.of(List.of("event_time"), List.of("timestamp"));
      case ARG -> Tables.strings(List.of("arg_id"));
      case QUERY_PARAMS -> Tables.of(List.of("query_params"), List.of("map<string,string>"));
      case GOOD_LINES, BAD_LINES -> {
        fields.addAll(List.of("parse_error", "bad_line"));
        yield Tables.strings(fields);
      }
    };
  }

  private String alter(String line) {
    return switch (this) {
      case ESCAPES -> {
        // The agent is the third field from the end.
        int agentEnd = line.lastIndexOf("\" \"", line.lastIndexOf("\" \"") - 1);
        yield line.substring(0, agentEnd)
            + " \\x22\\xE8\\xAF\\xBE\\xE5\\xA0\\x82\\x22"
            + line.substring(agentEnd);
      }
      // As late as can be, so that the whole line is scanned before it fails.
      case BAD_LINES -> line.substring(0, line.length() - 4);
      default -> line;
    };
  }
}
