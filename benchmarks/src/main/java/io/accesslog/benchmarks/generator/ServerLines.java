package io.accesslog.benchmarks.generator;

import static io.accesslog.benchmarks.generator.Spelling.CLF_LOCAL;
import static io.accesslog.benchmarks.generator.Spelling.CLF_MILLIS;
import static io.accesslog.benchmarks.generator.Spelling.CLF_UTC;
import static io.accesslog.benchmarks.generator.Spelling.DATE;
import static io.accesslog.benchmarks.generator.Spelling.ISO_MILLIS;
import static io.accesslog.benchmarks.generator.Spelling.SYSLOG;
import static io.accesslog.benchmarks.generator.Spelling.TIME;
import static io.accesslog.benchmarks.generator.Spelling.apache;
import static io.accesslog.benchmarks.generator.Spelling.nginx;
import static io.accesslog.benchmarks.generator.Spelling.plain;
import static io.accesslog.benchmarks.generator.Spelling.quoted;
import static io.accesslog.benchmarks.generator.Spelling.seconds;
import static io.accesslog.benchmarks.generator.Spelling.withoutQuotes;

import java.time.format.DateTimeFormatter;

/** A request as web servers and proxies log it. */
final class ServerLines {
  static final String IIS_HEADER =
      """
      #Software: Microsoft Internet Information Services 10.0
      #Version: 1.0
      #Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip \
      cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken
      """;

  private ServerLines() {}

  static String common(Request r) {
    return opening(r, CLF_LOCAL) + " " + (r.bytes() == 0 ? "-" : r.bytes());
  }

  static String combined(Request r) {
    return common(r) + " " + apacheHeaders(r);
  }

  static String vhostCombined(Request r) {
    return r.host()
        + ":443 "
        + opening(r, CLF_LOCAL)
        + " "
        + r.bytesWithHeaders()
        + " "
        + apacheHeaders(r);
  }

  static String nginxMain(Request r) {
    return opening(r, CLF_LOCAL)
        + " "
        + r.bytes()
        + " "
        + nginxHeaders(r)
        + " "
        + quoted(plain(r.client().forwardedFor()));
  }

  static String nginxQuoted(Request r) {
    return String.join(
        " ",
        quoted(r.client().address()),
        quoted(plain(r.client().user())),
        quoted(r.loggedTime()),
        quoted(r.line()),
        quoted(Integer.toString(r.status())),
        quoted(Integer.toString(r.bytes())),
        nginx(r.resource().body()),
        nginxHeaders(r),
        quoted(plain(r.client().forwardedFor())),
        quoted(r.host()));
  }

  static String ingressNginx(Request r) {
    Dice dice = new Dice(r.id());
    String time = seconds(r.millis(), 3);
    String upstream =
        dice.chance(0.01)
            ? "10.1.0.19:8080, "
                + r.backend()
                + ":8080 0, "
                + r.bytes()
                + " 0.000, "
                + time
                + " 502, "
                + r.status()
            : r.backend() + ":8080 " + r.bytes() + " " + time + " " + r.status();
    return String.join(
        " ",
        opening(r, CLF_UTC) + " " + r.bytes(),
        nginxHeaders(r),
        r.bytesReceived() + " " + time,
        "[campus-" + service(r) + "-80] []",
        upstream,
        dice.hex(32));
  }

  static String iis(Request r) {
    return String.join(
        " ",
        DATE.format(r.time()),
        TIME.format(r.time()),
        r.backend(),
        r.resource().method(),
        r.resource().path(),
        plain(r.resource().query()),
        "443",
        plain(r.client().user()),
        r.client().address(),
        Spelling.iis(r.client().agent()),
        Spelling.iis(r.referer()),
        r.status() + " 0 " + (r.status() == 404 ? 2 : 0) + " " + r.millis());
  }

  static String haproxy(Request r) {
    int connections = new Dice(r.id()).between(4, 60);
    return String.join(
        " ",
        SYSLOG.format(r.time()) + " edge1 haproxy[2114]:",
        r.client().address() + ":" + r.clientPort(),
        "[" + CLF_MILLIS.format(r.time()) + "]",
        "https~ " + service(r) + "/app" + (1 + (r.id() & 3)),
        "0/0/1/" + r.millis() + "/" + (r.millis() + 1),
        r.status() + " " + r.bytesWithHeaders(),
        r.status() == 504 ? "- - sH--" : "- - ----",
        connections + "/" + connections + "/" + connections / 2 + "/" + connections / 4 + "/0 0/0",
        "{" + r.host() + "|" + Spelling.haproxy(r.client().agent()) + "}",
        quoted(Spelling.haproxy(r.line())));
  }

  static String envoy(Request r) {
    String hops = r.client().forwardedFor() == null ? "" : r.client().forwardedFor() + ",";
    return String.join(
        " ",
        "[" + ISO_MILLIS.format(r.time()) + "]",
        quoted(r.line().replace("HTTP/2.0", "HTTP/2")),
        r.status() + (r.status() == 504 ? " UT" : " -"),
        r.bodyLength() + " " + r.bytes() + " " + (r.millis() + 1),
        r.status() == 504 ? "-" : Integer.toString(r.millis()),
        quoted(hops + r.client().address()),
        quoted(withoutQuotes(r.client().agent())),
        quoted(new Dice(r.id()).uuid()),
        quoted(r.host()),
        quoted(r.backend() + ":8080"));
  }

  static String traefik(Request r) {
    return String.join(
        " ",
        opening(r, CLF_UTC) + " " + r.bytes(),
        quoted(Spelling.traefik(r.referer())),
        quoted(Spelling.traefik(r.client().agent())),
        Long.toString(r.number()),
        quoted(service(r) + "@docker"),
        quoted("http://" + r.backend() + ":8080"),
        r.millis() + "ms");
  }

  /** The Common Log Format up to its status. The site's URLs need no escapes. */
  private static String opening(Request r, DateTimeFormatter clock) {
    return r.client().address()
        + " - "
        + plain(r.client().user())
        + " ["
        + clock.format(r.time())
        + "] "
        + quoted(r.line())
        + " "
        + r.status();
  }

  private static String apacheHeaders(Request r) {
    return quoted(apache(r.referer())) + " " + quoted(apache(r.client().agent()));
  }

  private static String nginxHeaders(Request r) {
    return quoted(nginx(r.referer())) + " " + quoted(nginx(r.client().agent()));
  }

  private static String service(Request r) {
    return r.resource().uri().startsWith("/api/") ? "api" : "web";
  }
}
