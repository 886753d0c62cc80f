package io.accesslog.benchmarks.generator;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes requests as a server's JSON log has them. */
public enum JsonStyle {
  CADDY("caddy"),
  TRAEFIK("traefik_json"),
  NGINX(
      "log_format j escape=json '{\"time\":\"$time_iso8601\",\"ip\":\"$remote_addr\","
          + "\"method\":\"$request_method\",\"host\":\"$host\",\"uri\":\"$request_uri\","
          + "\"proto\":\"$server_protocol\",\"status\":$status,\"size\":$body_bytes_sent,"
          + "\"took\":$request_time,\"agent\":\"$http_user_agent\"}';");

  private final String format;

  JsonStyle(String format) {
    this.format = format;
  }

  /** The {@code log.format} that reads the lines. */
  public String format() {
    return format;
  }

  public String line(Request request) {
    return switch (this) {
      case CADDY -> caddy(request);
      case TRAEFIK -> traefik(request);
      case NGINX -> nginx(request);
    };
  }

  public void write(Stream<Request> requests, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (Iterator<String> lines = requests.map(this::line).iterator(); lines.hasNext(); ) {
        out.append(lines.next()).append('\n');
      }
    }
  }

  private static String caddy(Request r) {
    Members request =
        new Members()
            .text("remote_ip", r.client().address())
            .text("remote_port", String.valueOf(r.clientPort()))
            .text("client_ip", r.client().address())
            .text("proto", r.client().protocol())
            .text("method", r.resource().method())
            .text("host", r.host())
            .text("uri", r.resource().uri())
            .json(
                "headers",
                headers(
                    r,
                    "User-Agent",
                    r.client().agent(),
                    "Referer",
                    r.referer(),
                    "X-Forwarded-For",
                    r.client().forwardedFor(),
                    "Accept",
                    "*/*",
                    "Accept-Encoding",
                    "gzip, deflate, br",
                    "Accept-Language",
                    "en-US,en;q=0.9"))
            .json(
                "tls",
                new Members()
                    .json("resumed", r.clientPort() % 3 == 0)
                    .json("version", 772)
                    .json("cipher_suite", 4865)
                    .text("proto", "h2")
                    .text("server_name", r.host()));
    long micros = ChronoUnit.MICROS.between(Instant.EPOCH, r.time());
    return new Members()
        .text("level", r.status() < 500 ? "info" : "error")
        .json("ts", Spelling.seconds(micros, 6))
        .text("logger", "http.log.access.log0")
        .text("msg", "handled request")
        .json("request", request)
        .json("bytes_read", r.bodyLength())
        .text("user_id", orEmpty(r.client().user()))
        .json("duration", Spelling.seconds(nanos(r), 9))
        .json("size", r.bytes())
        .json("status", r.status())
        .json(
            "resp_headers",
            headers(
                r,
                "Server",
                "Caddy",
                "Content-Type",
                r.resource().contentType(),
                "Content-Length",
                String.valueOf(r.bytes())))
        .toString();
  }

  /** Go writes a map's keys in another order each time. */
  private static Members headers(Request r, @Nullable String... namesAndValues) {
    List<Integer> order = new ArrayList<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      order.add(i);
    }
    Collections.shuffle(order, new Random(r.id()));
    Members headers = new Members();
    for (int i : order) {
      String value = namesAndValues[i + 1];
      if (value != null) {
        headers.json(String.valueOf(namesAndValues[i]), "[" + quoted(value) + "]");
      }
    }
    return headers;
  }

  private static String traefik(Request r) {
    String address = r.client().address();
    String start = Spelling.ISO_MICROS.format(r.time());
    boolean routed = r.status() != 404;
    return new Members()
        .text(
            "ClientAddr",
            (address.contains(":") ? "[" + address + "]" : address) + ":" + r.clientPort())
        .text("ClientHost", address)
        .text("ClientPort", String.valueOf(r.clientPort()))
        .text("ClientUsername", Spelling.plain(r.client().user()))
        .json("DownstreamContentSize", r.bytes())
        .json("DownstreamStatus", r.status())
        .json("Duration", nanos(r))
        .json("OriginContentSize", routed ? r.bytes() : 0)
        .json("OriginDuration", routed ? nanos(r) * 9 / 10 : 0)
        .json("OriginStatus", routed ? r.status() : 0)
        .json("Overhead", nanos(r) / 10)
        .text("RequestAddr", r.host())
        .json("RequestContentSize", r.bodyLength())
        .json("RequestCount", r.number())
        .text("RequestHost", r.host())
        .text("RequestMethod", r.resource().method())
        .text("RequestPath", r.resource().uri())
        .text("RequestPort", "-")
        .text("RequestProtocol", r.client().protocol())
        .text("RequestScheme", "https")
        .json("RetryAttempts", 0)
        .text("RouterName", routed ? "site@docker" : null)
        .text("ServiceAddr", routed ? r.backend() + ":8080" : null)
        .text("ServiceName", routed ? "site@docker" : null)
        .text("ServiceURL", routed ? "http://" + r.backend() + ":8080" : null)
        .text("StartLocal", start)
        .text("StartUTC", start)
        .text("TLSCipher", "TLS_AES_128_GCM_SHA256")
        .text("TLSVersion", "1.3")
        .text("entryPointName", "websecure")
        .text("level", "info")
        .text("msg", "")
        .text("request_User-Agent", r.client().agent())
        .text("time", start.substring(0, 19) + "Z")
        .toString()
        .replace("&", "\\u0026");
  }

  private static String nginx(Request r) {
    return new Members()
        .text("time", Spelling.ISO_MILLIS.format(r.time()).substring(0, 19) + "+00:00")
        .text("ip", r.client().address())
        .text("method", r.resource().method())
        .text("host", r.host())
        .text("uri", r.resource().uri())
        .text("proto", r.client().protocol())
        .json("status", r.status())
        .json("size", r.bytes())
        .json("took", Spelling.seconds(r.millis(), 3))
        .text("agent", orEmpty(r.client().agent()))
        .toString();
  }

  private static long nanos(Request r) {
    return r.micros() * 1000L + Math.floorMod(r.id(), 1000);
  }

  private static String orEmpty(@Nullable String value) {
    return value == null ? "" : value;
  }

  /** The generated values have no control characters. */
  private static String quoted(String value) {
    return Spelling.quoted(value.replace("\\", "\\\\").replace("\"", "\\\""));
  }

  private static final class Members {
    private final StringJoiner members = new StringJoiner(",", "{", "}");

    Members text(String key, @Nullable String value) {
      return value == null ? this : json(key, quoted(value));
    }

    Members json(String key, Object value) {
      members.add(quoted(key) + ":" + value);
      return this;
    }

    @Override
    public String toString() {
      return members.toString();
    }
  }
}
