package io.accesslog.core.format;

import io.accesslog.core.text.Escape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/** Reads the {@code #Fields} line of a W3C log, such as IIS's and CloudFront's. */
final class W3cFormat {
  private static final String DIRECTIVE = "#fields:";

  private W3cFormat() {}

  static Format.Builder iis(String line) {
    return read(line, ' ', new Vocabulary("iis", "w3c")).escape(Escape.IIS);
  }

  /** By the W3C's draft alone, in which {@code time-taken} is in seconds. */
  static Format.Builder draft(String line) {
    return read(line, ' ', new Vocabulary("w3c_draft", "w3c")).escape(Escape.W3C);
  }

  static Format.Builder cloudFront(String line) {
    return read(line, '\t', new Vocabulary("cloudfront", "w3c")).escape(Escape.PERCENT);
  }

  /** The names in a {@code #Fields} line, in lower case and one spelling. */
  static List<String> names(String line) {
    String lower = line.toLowerCase(Locale.ROOT).replace("(referrer)", "(referer)");
    if (!lower.startsWith(DIRECTIVE)) {
      throw new SpecException("Expected the log's #Fields: line after 'cloudfront:' or 'w3c:'.");
    }
    List<String> names = new ArrayList<>();
    StringTokenizer words = new StringTokenizer(lower.substring(DIRECTIVE.length()));
    while (words.hasMoreTokens()) {
      names.add(words.nextToken());
    }
    return names;
  }

  private static Format.Builder read(String line, char separator, Vocabulary vocabulary) {
    Format.Builder builder = new Format.Builder();
    for (String name : names(line)) {
      if (!builder.fields.isEmpty()) {
        builder.pending.append(separator);
      }
      Field known = vocabulary.find(name);
      String column = name.replaceFirst("^cs\\(", "http_").replaceFirst("^sc\\(", "sent_http_");
      builder.add(known != null ? known : Vocabulary.variable(Vocabulary.snakeCase(column)));
      builder.w3cNames.add(name);
    }
    return builder;
  }
}
