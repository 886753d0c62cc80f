package io.accesslog.udf;

import static io.accesslog.udf.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserAgentsTest {
  private static final List<String> PARTS =
      List.of("browser", "browser_version", "os", "os_version", "device");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Mozilla/5.0 (iPhone; CPU iPhone OS 17_4_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1 | [Mobile Safari, 17.4, iOS, 17.4.1, iPhone]
      Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.6099.71 Safari/537.36 | [Chrome, 120.0.6099, Windows, 10, null]
      Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0 | [Firefox, 128.0, Linux, null, null]
      curl/8.5.0 | [curl, 8.5.0, null, null, null]
      -          | [null, null, null, null, null]
      """)
  void partsInEverySpelling(String agent, String expected) throws HiveException {
    UaPart function = new UaPart();
    ObjectInspector result = Calls.prepareForColumns(function, "", "");
    for (String space : List.of(" ", "+", "%20", "%2520")) {
      List<Object> parts = new ArrayList<>();
      for (String part : PARTS) {
        parts.add(Calls.evaluate(function, result, agent.replace(" ", space), part));
      }
      assertThat(parts).as(space).hasToString(expected);
    }
  }

  @Test
  void onlyTheStartOfALongAgentIsParsed() throws HiveException {
    assertThat(call(new UaPart(), "x ".repeat(1 << 20) + "Firefox/128.0", "browser")).isNull();
  }

  @Test
  void noAgentGivesNull() throws HiveException {
    assertThat(call(new UaKind(), (Object) null)).isNull();
    assertThat(call(new UaKind(), " ")).isNull();
    assertThat(call(new UaKind(), "-")).isEqualTo("unknown");
    assertThat(call(new UaPart(), null, "os")).isNull();
  }
}
