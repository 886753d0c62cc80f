package io.accesslog.core.match.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.regex.PatternSyntaxException;

/**
 * Our groups are the library's. Jazzer's input is a regex, a NUL and a line; or, after a byte over
 * 127, the choices that draw a regex and its lines.
 */
public final class RegexFuzzer {
  private static final int LONGEST = 200;

  private RegexFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0 || input.length > LONGEST) {
      return;
    }
    if (input[0] < 0) {
      ByteArrayInputStream choices = new ByteArrayInputStream(input, 1, input.length);
      RandomRegex random = new RandomRegex(bound -> Math.max(choices.read(), 0) % bound);
      compare(random.regex(), input[0] % 2 == 0, random.line(), random.line());
      return;
    }
    int nul = 0;
    while (nul < input.length - 1 && input[nul] != 0) {
      nul++;
    }
    String regex = new String(input, 0, nul, UTF_8);
    // A large count of what is empty keeps the library busy without reading the line.
    if (!regex.matches("(?s).*\\{[\\d,]*\\d{3}.*")) {
      compare(regex, false, Arrays.copyOfRange(input, nul + 1, input.length));
    }
  }

  private static void compare(String regex, boolean ignoreCase, byte[]... lines) {
    Comparison comparison;
    try {
      comparison = new Comparison(regex, ignoreCase, UTF_8);
    } catch (PatternSyntaxException refused) {
      return;
    }
    for (int i = 0; comparison.isOnBytes() && i < lines.length; i++) {
      comparison.check(lines[i]);
    }
  }
}
