package io.accesslog.cli.recipes;

import io.accesslog.cli.TestHive;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A sample line read by a regex, so that expected answers owe nothing to the code under test. */
record Request(Matcher fields) {
  private static final Pattern INGRESS =
      Pattern.compile(
          "(?<address>\\S+) - \\S+ \\[(?<time>.+?)] \"(?<method>\\S+) (?<path>[^? ]+)\\??(?<query>\\S*) \\S+\""
              + " (?<status>\\d+) (?<bytes>\\d+) \"(?<referer>.*?)\" \"(?<agent>.*?)\" \\d+ (?<seconds>\\S+)"
              + " (?<upstream>.*)");
  private static final Pattern QUOTED =
      Pattern.compile(
          "\"(?<address>.+?)\" \".*?\" \"(?<time>.+?)\" \"(?<request>.*?)\" \"(?<status>\\d+)\" .*"
              + " \"(?<referer>.*?)\" \".*?\" \"(?<hops>.*?)\" \".*?\"");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);

  static List<Request> ingress() {
    return read("ingress_nginx", INGRESS);
  }

  static List<Request> quoted() {
    return read("nginx_quoted", QUOTED);
  }

  private static List<Request> read(String preset, Pattern pattern) {
    try {
      return Files.readAllLines(TestHive.root().resolve("samples/" + preset + ".log")).stream()
          .map(pattern::matcher)
          .filter(Matcher::matches)
          .map(Request::new)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String get(String field) {
    return fields.group(field);
  }

  int status() {
    return Integer.parseInt(get("status"));
  }

  OffsetDateTime time() {
    return OffsetDateTime.parse(get("time"), TIME);
  }

  String time(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time());
  }

  String network() {
    return get("address").replaceFirst("^(\\w+[.:]\\w+).*", "$1");
  }
}
