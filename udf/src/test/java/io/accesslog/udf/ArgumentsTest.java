package io.accesslog.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ArgumentsTest {
  static Stream<Arguments> mistakes() {
    return Stream.of(
        mistake("unquote takes 1 argument, but got 2", new Unquote(), "a", "b"),
        mistake("ip_mask takes 1 to 3 arguments, but got 0", new IpMask()),
        mistake("ip_in takes 2 arguments, but got 1", new IpIn(), "a"),
        mistake(
            "1 (s) of log_time: expected a STRING, VARCHAR or CHAR, but got bigint",
            new LogTime(),
            1),
        mistake("2 (n) of ip_prefix: expected an integer, but got string", new IpPrefix(), "", "2"),
        mistake("2 (n) of ip_prefix: expected 1 to 8, but got 0", new IpPrefix(), "", 0),
        mistake("2 (v4bits) of ip_mask: expected 0 to 32, but got 33", new IpMask(), "", 33),
        mistake(
            "3 (v6bits) of ip_mask: expected 0 to 128, but got 4294967296",
            new IpMask(),
            "",
            8,
            1L << 32),
        mistake("2 (zone) of log_time: expected a zone", new LogTime(), null, "Mars/Olympus"),
        mistake(
            "3 (zone) of log_time_format: expected a zone", new LogTimeFormat(), "", "HH", "CST"),
        mistake(
            "2 (pattern) of log_time_format: 'yyyy-bb' is not", new LogTimeFormat(), "", "yyyy-bb"),
        mistake("2 (pattern) of log_time_format: 'pH' is not", new LogTimeFormat(), "", "pH"),
        mistake("2 (cidrs) of ip_in: '10.0.0/8' is not a CIDR", new IpIn(), "", "::1, 10.0.0/8"),
        mistake(
            "'10.0.0.0/33' is not a CIDR: expected a prefix length from 0 to 32",
            new IpIn(),
            "",
            "10.0.0.0/33"),
        mistake("'10.0.0.1:80' is not a CIDR", new IpIn(), "", "10.0.0.1:80"),
        mistake("3 (trusted) of client_ip: '::/' is not a CIDR", new ClientIp(), "", "", "::/"),
        mistake("2 (mmdb_uri) of ip_lookup: expected a URI", new IpLookup(), "", " ", "a"),
        mistake("3 (path) of ip_lookup: expected keys", new IpLookup(), "", "/a.mmdb", "a..b"),
        mistake("2 (part) of ua_part: expected browser, browser_version", new UaPart(), "", "name"),
        mistake("2 (key_uri) of pseudonym: expected a URI", new Pseudonym(), "", ""),
        mistake("1 (s) of log_time_format: expected a TIMESTAMP, STRING", new LogTimeFormat(), 1),
        mistake("2 (map) of prefix_lookup: expected a MAP", new PrefixLookup(), "", "a"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("mistakes")
  void mistakesFailWhenCompiled(String message, GenericUDF function, Object[] constants) {
    assertThatThrownBy(() -> Calls.prepareForConstants(function, constants))
        .isInstanceOf(UDFArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void settingsFromColumnsFollowEachRowAndBadOnesGiveNull() throws HiveException {
    LogTimeFormat function = new LogTimeFormat();
    ObjectInspector result = Calls.prepareForColumns(function, "", "", "");
    String time = "2015-08-31T07:06:14Z";
    // More patterns than are remembered.
    for (int i = 0; i < 3000; i++) {
      assertThat(Calls.evaluate(function, result, time, "HH " + i, "+01:00")).isEqualTo("08 " + i);
      assertThat(Calls.evaluate(function, result, time, "HH", "nowhere")).isNull();
      assertThat(Calls.evaluate(function, result, time, "HH", "-01:00")).isEqualTo("06");
      assertThat(Calls.evaluate(function, result, time, "HH", null)).isNull();
    }
  }

  @Test
  void namesLoseTrailingSpacesAndPatternsKeepThem() throws HiveException {
    assertThat(Calls.call(new UriParam(), "/?q=1", "q   ")).isEqualTo("1");
    assertThat(Calls.call(new LogTimeFormat(), "2015-08-31T07:06:14Z", "HH ", "+01:00  "))
        .isEqualTo("08 ");
  }

  private static Arguments mistake(String message, GenericUDF function, Object... constants) {
    return Arguments.of(message, function, constants);
  }
}
