package io.accesslog.benchmarks.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** How each server spells a value: its escapes, times and durations. */
final class Spelling {
  static final DateTimeFormatter CLF_UTC = utc("dd/MMM/yyyy:HH:mm:ss Z");
  static final DateTimeFormatter CLF_LOCAL = CLF_UTC.withZone(Traffic.ZONE);
  static final DateTimeFormatter CLF_MILLIS = utc("dd/MMM/yyyy:HH:mm:ss.SSS");
  static final DateTimeFormatter ISO_MILLIS = utc("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'");
  static final DateTimeFormatter ISO_MICROS = utc("yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'");
  static final DateTimeFormatter DATE = utc("yyyy-MM-dd");
  static final DateTimeFormatter TIME = utc("HH:mm:ss");
  static final DateTimeFormatter SYSLOG = utc("MMM ppd HH:mm:ss");

  private static final HexFormat LOWER = HexFormat.of();
  private static final HexFormat UPPER = LOWER.withUpperCase();

  private Spelling() {}

  static String plain(@Nullable String value) {
    return value == null ? "-" : value;
  }

  static String quoted(String spelled) {
    return '"' + spelled + '"';
  }

  static String nginx(@Nullable String value) {
    return escape(value, "\"\\", b -> "\\x" + UPPER.toHexDigits((byte) b));
  }

  static String apache(@Nullable String value) {
    return escape(
        value,
        "\"\\",
        b -> b == '"' || b == '\\' ? "\\" + (char) b : "\\x" + LOWER.toHexDigits((byte) b));
  }

  static String cloudfront(@Nullable String value) {
    return escape(value, " <>\"#%{}|\\^~[]`'", b -> "%" + UPPER.toHexDigits((byte) b));
  }

  static String haproxy(@Nullable String value) {
    return escape(value, "#\"{|}", b -> "#" + UPPER.toHexDigits((byte) b));
  }

  static String iis(@Nullable String value) {
    return plain(value).replace(' ', '+');
  }

  static String traefik(@Nullable String value) {
    return plain(value).replace("\"", "\\\"");
  }

  /** For servers that escape nothing, where a quote would make the line ambiguous. */
  static String withoutQuotes(@Nullable String value) {
    return plain(value).replace("\"", "");
  }

  static String seconds(long units, int decimals) {
    return BigDecimal.valueOf(units, decimals).toPlainString();
  }

  private static String escape(@Nullable String value, String special, IntFunction<String> rule) {
    byte[] bytes = plain(value).getBytes(UTF_8);
    StringBuilder spelled = new StringBuilder(bytes.length);
    for (byte b : bytes) {
      if (b < ' ' || b == 0x7F || special.indexOf(b) >= 0) {
        spelled.append(rule.apply(b));
      } else {
        spelled.append((char) b);
      }
    }
    return spelled.toString();
  }

  private static DateTimeFormatter utc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
  }
}
