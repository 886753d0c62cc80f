package io.accesslog.serde;

import static io.accesslog.serde.Expectations.expect;
import static io.accesslog.serde.Expectations.expectBad;

import org.junit.jupiter.api.Test;

/** Quoted values under a {@code #Fields} line. */
class W3cValuesTest {
  private static final String FIELDS = "#Fields: c-ip cs(User-Agent) cs(Referer) sc-status";

  @Test
  void aQuotedValueHoldsSpacesAndDoubledQuotes() throws Exception {
    TestTable iis = TestTable.of(FIELDS);
    expect(
        iis,
        "\"::1\" \"Demo \"\"8\"\" (X11)\" \"-\" \"200\"",
        "remote_addr=::1",
        "http_user_agent=Demo \"8\" (X11)",
        "http_referer=NULL",
        "status=200");
    expect(iis, "::1 \"\" \"\"\"\" 200", "http_user_agent=", "http_referer=\"");
    expectBad(iis, "::1 \"a b\" - \"2 0\"", "status");
    expectBad(iis, "::1 \"a b - 200", "status");
  }

  @Test
  void theDraftTakesAnyRunOfSpacesAndTabs() throws Exception {
    TestTable w3c = TestTable.of("w3c:" + FIELDS);
    for (String blank : new String[] {" ", "\t", " \t  "}) {
      expect(
          w3c,
          String.join(blank, "::1", "\"a\tb c\"", "-", "200"),
          "http_user_agent=a\tb c",
          "http_referer=NULL",
          "status=200");
    }
    expectBad(w3c, "::1\ta b\t-\t200", "expected");
  }

  @Test
  void quotesThatAClientSentStayText() throws Exception {
    TestTable iis = TestTable.of(FIELDS);
    expect(iis, "::1 a\"\"b \"c 200", "http_user_agent=a\"\"b", "http_referer=\"c");
    expect(iis, "::1 \"a b\" 200", "http_user_agent=\"a", "http_referer=b\"", "status=200");
  }
}
