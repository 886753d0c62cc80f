package io.accesslog.serde;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What nginx and Apache really logged gives back the bytes that were sent. */
class RealServersTest {
  private static final String UPSTREAM =
      "$remote_addr [$time_iso8601] \"$request\" $status $upstream_addr $upstream_status"
          + " $upstream_response_time $request_time";

  static Stream<Arguments> logs() {
    String json =
        Stream.of(
                "remote_addr remote_user time_local request status body_bytes_sent request_body http_referer http_user_agent http_x_forwarded_for host"
                    .split(" "))
            .map(name -> "\"" + name + "\":\"$" + name + "\"")
            .collect(Collectors.joining(",", "{", "}"));
    String xffUnquoted =
        "\"$remote_addr\" \"$remote_user\" \"$time_local\" \"$request\" \"$status\" \"$body_bytes_sent\""
            + " $request_body \"$http_referer\" \"$http_user_agent\" $http_x_forwarded_for \"$host\"";
    String xffFirst =
        "%{X-Forwarded-For}i %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\"";
    return Stream.of(
        Arguments.of("nginx-combined", "combined", "default"),
        Arguments.of("nginx-combined-escape-json", "combined", "json"),
        Arguments.of("nginx-quoted", "nginx_quoted", "default"),
        Arguments.of("nginx-quoted-xff-unquoted", xffUnquoted, "default"),
        Arguments.of("nginx-json-object", json, "json"),
        Arguments.of("nginx-upstream", UPSTREAM, "default"),
        Arguments.of("apache-combined", "combined", "default"),
        Arguments.of("apache-vhost_combined", "vhost_combined", "default"),
        Arguments.of("apache-xff-first", xffFirst, "default"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("logs")
  void everyLineGivesBackWhatWasSent(String log, String format, String escape) throws Exception {
    assertThat(compare(log, TestTable.of(format).with("log.escape", escape), lines(log))).isEmpty();
  }

  @Test
  void unescapedLinesAreRightOrReported() throws Exception {
    List<String> lines = lines("nginx-combined-escape-none");
    // A user name with a raw line break made two lines of the 30th.
    String secondHalf = lines.remove(30);
    TestTable table = TestTable.of("combined").with("log.escape", "none");
    assertThat(table.read(secondHalf.getBytes(ISO_8859_1)).get("parse_error")).isNotNull();
    assertThat(compare("nginx", table, lines)).containsExactly(7, 30);
  }

  @Test
  void retriesAndRedirectsAreLists() throws Exception {
    TestTable table =
        TestTable.of(UPSTREAM)
            .columns(
                "upstream_addr array<string>",
                "upstream_status array<int>",
                "upstream_response_time array<double>");
    List<String> lines = lines("nginx-upstream");
    assertThat(table.read(lines.get(48)).values())
        .containsExactly("[127.0.0.1:38082, 127.0.0.1:38081]", "[503, 200]", "[0.0, 0.0]");
    assertThat(table.read(lines.get(49)).values())
        .containsExactly("[127.0.0.1:38082, 127.0.0.1:38081]", "[503, 200]", "[0.001, 0.0]");
  }

  /** Checks each good line, and returns the numbers of the bad ones. */
  private static List<Integer> compare(String log, TestTable table, List<String> lines)
      throws Exception {
    String server = log.startsWith("nginx") ? "nginx" : "apache";
    boolean emptyIsNull = !table.properties.getProperty("log.escape").equals("default");
    table.columns(
        table.fields().stream().map(f -> f.getFieldName() + " binary").toArray(String[]::new));
    List<Integer> bad = new ArrayList<>();
    int checked = 0;
    for (JsonNode request : TestTable.jsonLines("servers/requests.jsonl")) {
      for (JsonNode number : request.get(server + "_lines")) {
        Map<String, String> row = table.read(lines.get(number.asInt() - 1).getBytes(ISO_8859_1));
        checked++;
        if (row.get("parse_error") != null) {
          bad.add(number.asInt());
          continue;
        }
        for (String column : row.keySet()) {
          boolean cutShort =
              column.equals("request") && request.get("id").asText().equals("uri-too-long");
          if (request.get("sent_latin1").has(column) && !cutShort) {
            String sent = logged(server, request, column);
            boolean missing = sent == null || sent.equals("-") || (emptyIsNull && sent.isEmpty());
            assertThat(row.get(column))
                .as("%s of %s", column, request.get("id"))
                .isEqualTo(missing ? null : HexFormat.of().formatHex(sent.getBytes(ISO_8859_1)));
          }
        }
      }
    }
    assertThat(checked).isEqualTo(lines.size());
    return bad;
  }

  /** What was sent, but for what the server itself did not log. */
  private static String logged(String server, JsonNode request, String column) {
    String sent = request.get("sent_latin1").get(column).textValue();
    return switch (server + " " + request.get("id").asText() + " " + column) {
      // nginx logs a body only if it read it into memory, and Apache a user only where it asked.
      case "nginx post-over-buffer request_body",
          "nginx post-not-proxied request_body",
          "nginx user-empty remote_user",
          "apache user-unprotected-path remote_user" ->
          null;
      // A server stops reading headers when it refuses a request.
      case "apache ua-ctrl http_user_agent",
          "nginx uri-space http_user_agent",
          "apache uri-space http_user_agent",
          "nginx uri-too-long http_user_agent",
          "apache uri-too-long http_user_agent",
          "nginx options-star http_user_agent" ->
          null;
      case "apache uri-space request" -> "GET /my file.txt";
      case "nginx xff-empty http_x_forwarded_for", "apache xff-empty http_x_forwarded_for" -> "";
      default -> sent;
    };
  }

  private static List<String> lines(String log) {
    return new ArrayList<>(
        List.of(new String(TestTable.resource("servers/" + log + ".log"), ISO_8859_1).split("\n")));
  }
}
