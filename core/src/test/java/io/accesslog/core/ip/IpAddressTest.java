package io.accesslog.core.ip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IpAddressTest {
  @ParameterizedTest
  @CsvSource({
    "0.0.0.0, 0.0.0.0",
    "255.255.255.255, 255.255.255.255",
    "' 1.20.100.4 ', 1.20.100.4",
    "1.2.3.4:65535, 1.2.3.4",
    "::, ::",
    "[::1], ::1",
    "[2001:DB8::1]:443, 2001:db8::1",
    "fe80::1%eth0, fe80::1",
    "[fe80::1%25eth0.7]:80, fe80::1",
    "::ffff:1.2.3.4, 1.2.3.4",
    "[0:0:0:0:0:FFFF:102:304]:80, 1.2.3.4",
    "::1.2.3.4, ::102:304",
    "64:ff9b::192.0.2.33, 64:ff9b::c000:221",
    "1:2:3:4:5:6:7::, 1:2:3:4:5:6:7:0",
    "1:0:0:2:0:0:0:3, 1:0:0:2::3",
    "1:0:0:2:3:0:0:4, 1::2:3:0:0:4",
  })
  void readsAndWrites(String text, String expected) {
    assertThat(parse(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "-",
        "localhost",
        "16909060",
        "1.2.3",
        "1.2.3.",
        "1.2.3.4.",
        "1.2.3.4.5",
        "1..3.4",
        "010.1.1.1",
        "1.1.1.01",
        "1.1.1.00",
        "0x7f.0.0.1",
        "256.1.1.1",
        "1.1.1.1000",
        "1.2.3.4/8",
        "1.2.3.4:",
        "1.2.3.4:65536",
        "1.2.3.4:http",
        "1.2.3.4%eth0",
        "1.2.3.4, 5.6.7.8",
        "１.2.3.4",
        ":",
        ":::",
        "1::2::3",
        ":1::2",
        "1::2:",
        "12345::",
        "g::",
        "1:2:3:4:5:6:7",
        "1:2:3:4:5:6:7:8:9",
        "1:2:3:4:5:6:7::8",
        "1.2.3.4::",
        "::1.2.3",
        "::ffff:01.2.3.4",
        "::1.2.3.4:5",
        "[",
        "[]",
        "[::1",
        "::1]",
        "[::1]80",
        "[::1]:",
        "::1%",
        "::1%a b"
      })
  void refuses(String text) {
    assertThat(parse(text)).isNull();
  }

  /** Also between other bytes, where reading outside the range would change the answer. */
  private static String parse(String text) {
    String alone = parseBetween("", text);
    for (String padding : new String[] {"1", ":", ".", "]"}) {
      assertThat(parseBetween(padding.repeat(20), text)).isEqualTo(alone);
    }
    return alone;
  }

  private static String parseBetween(String padding, String text) {
    byte[] bytes = (padding + text + padding).getBytes(UTF_8);
    IpAddress address = new IpAddress();
    return address.parse(bytes, padding.length(), bytes.length - padding.length())
        ? address.toString()
        : null;
  }
}
