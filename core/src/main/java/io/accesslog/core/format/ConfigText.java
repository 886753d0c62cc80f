package io.accesslog.core.format;

import java.util.ArrayList;
import java.util.List;

/** The quoting rules that nginx's and Apache's configuration files share. */
final class ConfigText {
  private static final String LETTERS = "\"'\\tnr";
  private static final String MEANINGS = "\"'\\\t\n\r";

  private ConfigText() {}

  /** Splits a directive into words, without quotes or comments, up to any closing semicolon. */
  static List<String> words(String directive) {
    List<String> words = new ArrayList<>();
    String text = joinLines(directive);
    int i = 0;
    while (i < text.length() && text.charAt(i) != ';') {
      char first = text.charAt(i);
      if (Character.isWhitespace(first)) {
        i++;
      } else if (first == '#') {
        i = (text + "\n").indexOf('\n', i);
      } else if (first == '"' || first == '\'') {
        int close = wordEnd(text, i + 1, String.valueOf(first));
        if (close == text.length()) {
          throw new SpecException("The log format has a " + first + " that is never closed.");
        }
        words.add(text.substring(i + 1, close));
        i = close + 1;
      } else {
        int end = wordEnd(text, i, " \t\r\n;");
        words.add(text.substring(i, end));
        i = end;
      }
    }
    if (i < text.length() && !words(text.substring(i + 1).replace(';', ' ')).isEmpty()) {
      throw new SpecException("The log format goes on after its semicolon: give one directive.");
    }
    return words;
  }

  /** A backslash at a line's end continues it. */
  static String joinLines(String text) {
    return text.replaceAll("\\\\\r?\n", "");
  }

  /** Undoes {@code \"}, {@code \t} and the like. Other backslashes stay. */
  static String unescape(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      boolean escape = text.charAt(i) == '\\' && i + 1 < text.length();
      int known = escape ? LETTERS.indexOf(text.charAt(i + 1)) : -1;
      out.append(known >= 0 ? MEANINGS.charAt(known) : text.charAt(i));
      i += known >= 0 ? 1 : 0;
    }
    return out.toString();
  }

  private static int wordEnd(String text, int i, String stops) {
    while (i < text.length() && stops.indexOf(text.charAt(i)) < 0) {
      i += text.charAt(i) == '\\' ? 2 : 1;
    }
    return Math.min(i, text.length());
  }
}
