package io.accesslog.benchmarks.rivals;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

class TutorialFunctionsTest {
  @Test
  void giveTheTutorialsValues() {
    assertThat(new TutorialUnquote().evaluate(new Text("\"GET /\""))).hasToString("GET /");
    assertThat(new TutorialIpPrefix().evaluate(new Text("203.0.113.9"))).hasToString("203.0");
    assertThat(new TutorialTimeFormat().evaluate(new Text("31/Aug/2015:15:06:14 +0800")))
        .hasToString("20150831150614");
  }

  @Test
  void giveNullForWhatTheyCannotRead() {
    assertThat(new TutorialUnquote().evaluate(null)).isNull();
    assertThat(new TutorialIpPrefix().evaluate(new Text("2001:db8::1"))).isNull();
    assertThat(new TutorialTimeFormat().evaluate(new Text("-"))).isNull();
  }
}
