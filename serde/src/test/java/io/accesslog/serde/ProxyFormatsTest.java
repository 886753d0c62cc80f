package io.accesslog.serde;

import static io.accesslog.serde.Expectations.expect;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxyFormatsTest {
  private static final String ENVOY_START =
      "[%START_TIME%] \"%REQ(:METHOD)% %REQ(X-ENVOY-ORIGINAL-PATH?:PATH)% %PROTOCOL%\" %RESPONSE_CODE% %RESPONSE_FLAGS% ";
  private static final String ENVOY_MIDDLE =
      "%BYTES_RECEIVED% %BYTES_SENT% %DURATION% %RESP(X-ENVOY-UPSTREAM-SERVICE-TIME)% \"%REQ(X-FORWARDED-FOR)%\" \"%REQ(USER-AGENT)%\" \"%REQ(X-REQUEST-ID)%\" \"%REQ(:AUTHORITY)%\" \"%UPSTREAM_HOST%\"";

  @Test
  void envoysAndIstiosOwnStringsReadAsTheirPresets() throws Exception {
    String istio =
        ENVOY_START
            + "%RESPONSE_CODE_DETAILS% %CONNECTION_TERMINATION_DETAILS% \"%UPSTREAM_TRANSPORT_FAILURE_REASON%\" "
            + ENVOY_MIDDLE
            + " %UPSTREAM_CLUSTER_RAW% %UPSTREAM_LOCAL_ADDRESS% %DOWNSTREAM_LOCAL_ADDRESS% %DOWNSTREAM_REMOTE_ADDRESS% %REQUESTED_SERVER_NAME% %ROUTE_NAME%\\n";
    String inYaml = '"' + (ENVOY_START + ENVOY_MIDDLE).replace("\"", "\\\"") + "\\n\"";
    for (var pair : Map.of("istio", istio, "envoy", inYaml).entrySet()) {
      Path sample = Path.of("../samples", pair.getKey() + ".log");
      var expected = TestTable.of(pair.getKey()).batches(sample);
      expected.forEach(row -> row.remove("internal_listener"));
      assertThat(TestTable.of(pair.getValue()).batches(sample)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "%s.%3f, 1773480413.250",
    "%s.%9f, 1773480413.250000000",
    "%Y-%m-%dT%H:%M:%E3SZ, 2026-03-14T09:26:53.250Z",
    "%Y/%m/%d %T.%6f %z, 2026/03/14 17:26:53.250000 +0800"
  })
  void envoysTimePatterns(String pattern, String logged) throws Exception {
    expect(
        TestTable.of("%START_TIME(" + pattern + ")% 5%% %REQ(PROTOCOL):9% %FILTER_STATE(a.b)%")
            .with("log.timezone", "Asia/Tokyo"),
        logged + " 5% p s",
        "event_time=2026-03-14 09:26:53.25",
        "http_protocol=p",
        "filter_state_a_b=s");
  }

  @Test
  void istiosTcpAndWaypointLines() throws Exception {
    String start =
        "[2026-03-14T09:26:53.000Z] \"- - -\" 0 - - - \"-\" 9 8 7 - \"-\" \"-\" \"-\" \"-\" \"10.0.3.1:5432\" outbound|5432||db 10.0.3.2:1 10.0.3.1:5432 ";
    TestTable istio = TestTable.of("istio");
    expect(
        istio, start + "[2001:db8::1]:40112 - -", "remote_addr=2001:db8::1", "request_path=NULL");
    expect(
        istio,
        start + "envoy://internal_client_address/ - default",
        "remote_addr=NULL",
        "route_name=default");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          at=info | connect=1ms service=4ms | '' | 0.004
          at=info | connect=1ms service=4ms | ' protocol=https tls_version=tls1.2' | 0.004
          at=info | connect=1ms service=4ms | ' protocol=http1.1 tls=false' | 0.004
          at=error code=H12 desc="Request timeout" | connect=0ms service=30000ms | ' protocol=https' | 30.0
          at=error code=H10 desc="App crashed" | connect= service= | '' | NULL
          at=error code=H19 desc="Backend connection timeout" | connect=5001ms service= | '' | NULL
          sock=client at=warning code=H27 desc="Interrupted" | connect=1ms service=0ms | ' protocol=http' | 0.0
          """)
  void herokusKindsOfLine(String kind, String timers, String end, String seconds) throws Exception {
    for (String quoted :
        List.of(
            "path=\"/a b\" host=h request_id=1 fwd=\"<junk>, 203.0.113.7\"",
            "path=/a host=h request_id=1 fwd=203.0.113.7")) {
      expect(
          TestTable.of("heroku"),
          "2026-03-14T09:26:53.000000+00:00 heroku[router]: "
              + kind
              + " method=GET "
              + quoted
              + " dyno= "
              + timers
              + " status=503 bytes="
              + end,
          "status=503",
          "dyno=NULL",
          "body_bytes_sent=NULL",
          "host=h",
          "request_time=" + seconds);
    }
  }

  @Test
  void uwsgisUnitsAndSenders() throws Exception {
    expect(
        TestTable.of("uwsgi"),
        "[pid: 41|app: -1|req: -1/9] 2001:db8::1 (mara) {38 vars in 600 bytes} [Sat Mar 14 09:26:53 2026] GET /a => generated 5 bytes in 250 micros via sendfile() (HTTP/1.1 200) 2 headers in 80 bytes (0 switches on core 1)",
        "request_time=2.5E-4",
        "via=sendfile",
        "app_id=NULL",
        "remote_user=mara",
        "event_time=2026-03-14 09:26:53");
  }

  @ParameterizedTest
  @CsvSource({
    "s, 1773480413.5, 1.5",
    "ms, 1773480413500, 1500",
    "us, 1773480413500000, 1500000.0",
    "ns, 1773480413500000000, 1500000000"
  })
  void unitsGiveSeconds(String unit, String epoch, String duration) throws Exception {
    expect(
        TestTable.of(
                "${msec:_}|${request_time:_}|${db_time:_}|${upstream_response_time:_}"
                    .replace(":_", ":" + unit))
            .columns(
                "event_time timestamp",
                "msec double",
                "request_time double",
                "db_time double",
                "upstream_response_time array<double>"),
        String.join("|", epoch, duration, duration, duration + ", " + duration),
        "event_time=2026-03-14 09:26:53.5",
        "msec=1.7734804135E9",
        "request_time=1.5",
        "db_time=1.5",
        "upstream_response_time=[1.5, 1.5]");
  }

  @Test
  void aWrongUnitIsRefused() {
    assertThatThrownBy(() -> TestTable.of("${request_time:h}").serde())
        .hasMessageContaining("use s, ms, us or ns");
    assertThatThrownBy(() -> TestTable.of("${status:ms}").serde())
        .hasMessageContaining("no duration and no time");
  }
}
