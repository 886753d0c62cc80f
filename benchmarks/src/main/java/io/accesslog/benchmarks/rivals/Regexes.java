package io.accesslog.benchmarks.rivals;

import java.util.Map;
import java.util.Optional;

/** What RegexSerDe is given. Each regex has one group for each field of its preset. */
public final class Regexes {
  public static final String TUTORIAL =
      "(\"[^ ]*\") (\"-|[^ ]*\") (\"[^]]*\") (\"[^\"]*\") (\"[0-9]*\") (\"[0-9]*\") (-|[^ ]*)"
          + " (\"[^ ]*\") (\"[^\"]*\") (-|[^ ]*) (\"[^ ]*\")";

  /** The tutorial's manner, for other formats: greedy, with the quotes inside the groups. */
  private static final String FROM_USER_TO_AGENT =
      "([^ ]*) (\\[[^]]*\\]) (\"[^\"]*\") ([0-9]*) (-|[0-9]*) (\"[^\"]*\") (\"[^\"]*\")";

  private static final Map<String, String> NAIVE =
      Map.of(
          "nginx_quoted", TUTORIAL,
          "combined", "([^ ]*) ([^ ]*) " + FROM_USER_TO_AGENT,
          "nginx_main", "([^ ]*) - " + FROM_USER_TO_AGENT + " (\"[^\"]*\")");

  // Possessive, and each with one excluded character: what java.util.regex runs fastest.
  private static final String WORD = "([^ ]*+)";
  private static final String QUOTED = "\"([^\"]*+)\"";
  private static final String BRACKETED = "\\[([^]]*+)]";
  private static final String SLASHED = "([^/]*+)/";
  private static final String LIST = "([^ ]*+(?:(?<=,) [^ ]*+)*+)";

  /** Goes on past a quote only when a backslash is before it. */
  private static final String ESCAPED = "\"([^\"]*+(?:(?<=\\\\)\"[^\"]*+)*)\"";

  /** An IPv6 address has colons of its own, so this one must step back. */
  private static final String ADDRESS_AND_PORT = "([^ ]*):([0-9]++)";

  private static final String COMMON = spaced(words(3), BRACKETED, ESCAPED, words(2));
  private static final String COMBINED = spaced(COMMON, ESCAPED, ESCAPED);
  private static final String NGINX_OPENING = spaced(WORD, "-", WORD, BRACKETED, QUOTED, words(2));
  private static final String NGINX_COMBINED = spaced(NGINX_OPENING, quoted(2));
  private static final String BALANCER =
      spaced(words(2), ADDRESS_AND_PORT, words(8), ESCAPED, ESCAPED, words(2));

  private static final Map<String, String> TUNED =
      Map.ofEntries(
          Map.entry("common", COMMON),
          Map.entry("combined", COMBINED),
          Map.entry("vhost_combined", "([^:]*+):" + spaced(WORD, COMBINED)),
          Map.entry("nginx_main", spaced(NGINX_COMBINED, QUOTED)),
          Map.entry("nginx_quoted", spaced(quoted(6), "([^\"]*)", quoted(4))),
          Map.entry(
              "ingress_nginx",
              spaced(NGINX_COMBINED, words(2), BRACKETED, BRACKETED, LIST, LIST, LIST, LIST, WORD)),
          Map.entry(
              "alb",
              spaced(
                  WORD, BALANCER, WORD, quoted(3), words(2), quoted(7), WORD, quoted(3), words(3))),
          Map.entry("elb", BALANCER),
          Map.entry(
              "s3", spaced(words(2), BRACKETED, words(5), QUOTED, words(6), quoted(2), words(10))),
          Map.entry("cloudfront", "([^\t]*+)\t".repeat(32) + "([^\t]*+)"),
          Map.entry("iis", words(15)),
          Map.entry("haproxy", haproxy()),
          Map.entry("envoy", spaced(BRACKETED, QUOTED, words(6), quoted(5))),
          Map.entry(
              "traefik", spaced(NGINX_OPENING, ESCAPED, ESCAPED, WORD, quoted(2), "([0-9]++)ms")));

  private Regexes() {}

  /** A regex as tutorials write them. */
  public static Optional<String> naive(String preset) {
    return Optional.ofNullable(NAIVE.get(preset));
  }

  /** A regex as an expert would write it: it drops the quotes, and reads every generated line. */
  public static Optional<String> tuned(String preset) {
    return Optional.ofNullable(TUNED.get(preset));
  }

  private static String haproxy() {
    String captured = "(?:\\{([^}]*+)} )?+";
    return spaced(
        ".{15} [^ ]*+ [^ ]*+",
        ADDRESS_AND_PORT,
        BRACKETED,
        WORD,
        SLASHED + WORD,
        SLASHED.repeat(4) + words(6),
        SLASHED.repeat(4) + WORD,
        SLASHED + WORD,
        captured + captured + QUOTED);
  }

  private static String words(int count) {
    return (WORD + " ").repeat(count).strip();
  }

  private static String quoted(int count) {
    return (QUOTED + " ").repeat(count).strip();
  }

  private static String spaced(String... parts) {
    return String.join(" ", parts);
  }
}
