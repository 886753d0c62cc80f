package io.accesslog.cli.terminal;

import java.util.Locale;

/** Keeps text from acting on a terminal, or from breaking a line or a TSV cell. */
public final class Escapes {
  private Escapes() {}

  /** Controls, line separators, and the marks that reverse the text after them. */
  public static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** For people: controls are spelled out, and backslashes stay single. */
  public static String visible(String text) {
    StringBuilder spelled = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isControl(c)) {
        spelled.append(spell(c));
      } else {
        spelled.append(c);
      }
    }
    return spelled.toString();
  }

  /** For programs: backslashes are doubled too, so that the text can be had back. */
  public static String reversible(String text) {
    return visible(text.replace("\\", "\\\\"));
  }

  private static String spell(char c) {
    return switch (c) {
      case '\t' -> "\\t";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      default -> String.format(Locale.ROOT, c < 0x80 ? "\\x%02X" : "\\u%04X", (int) c);
    };
  }
}
