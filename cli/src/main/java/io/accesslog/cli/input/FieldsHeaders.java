package io.accesslog.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.accesslog.cli.failure.Failure;
import io.accesslog.core.read.LineClassifier;
import io.accesslog.core.read.LineKind;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the {@code #Fields} headers of IIS and CloudFront logs into formats. */
final class FieldsHeaders {
  private static final byte BOM_START = (byte) 0xEF;

  private record Shape(boolean tabbed, int fields) {}

  private record Seen(String format, String place) {}

  private final Function<String, LineClassifier> parsers;
  private final Map<Shape, Seen> seen = new HashMap<>();

  FieldsHeaders(Function<String, LineClassifier> parsers) {
    this.parsers = parsers;
  }

  /** The header, if that is what the line is. */
  static @Nullable String in(byte[] line, int start, int end) {
    if (start == end || (line[start] != '#' && line[start] != BOM_START)) {
      return null;
    }
    String text = new String(line, start, end - start, UTF_8).replace("\uFEFF", "").strip();
    return text.startsWith("#Fields:") ? text : null;
  }

  /** The preset that has these fields, or else the header itself. */
  String format(String header, String place, boolean tabbed) {
    String preset = tabbed ? "cloudfront" : "iis";
    String own = tabbed ? "cloudfront:" + header : header;
    byte[] bytes = header.getBytes(UTF_8);
    boolean agrees = parsers.apply(preset).classify(bytes, 0, bytes.length) == LineKind.COMMENT;
    String format = agrees ? preset : own;
    Shape shape = new Shape(tabbed, header.split("\\s+", -1).length);
    Seen earlier = seen.putIfAbsent(shape, new Seen(format, place));
    if (earlier != null && !earlier.format().equals(format)) {
      throw Failure.job(
          earlier.place()
              + " and "
              + place
              + " list as many fields but not the same ones, so one table cannot tell their lines"
              + " apart; read them separately.");
    }
    return format;
  }
}
