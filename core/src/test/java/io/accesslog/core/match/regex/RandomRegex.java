package io.accesslog.core.match.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Draws a regex, and lines that match it or nearly do. */
final class RandomRegex {
  private static final List<String> CHARACTERS =
      List.of(
          "a", "a", "b", "B", " ", " ", "\"", "\\", "-", "1", "7", "[", "]", "\t", "\r", "!", "\0",
          "é", "课", "😀", "\u0085");
  private static final List<String> ATOMS =
      List.of(
          "a",
          "b",
          " ",
          " ",
          "\"",
          "\\\"",
          "\\\\",
          "-",
          "\\[",
          "]",
          "1",
          "\\t",
          "\\x22",
          "é",
          "😀",
          ".",
          ".",
          "\\S",
          "\\s",
          "\\d",
          "\\D",
          "\\w",
          "\\W",
          "[^ ]",
          "[^ ]",
          "[^\"]",
          "[^]]",
          "[^ \"]",
          "[^\"\\\\]",
          "[^\\s\"]",
          "[^ab1]",
          "[0-9]",
          "[-.0-9]",
          "[-0-9]",
          "[^1]",
          "[A-Z0-9-_]",
          "[ab]",
          "[a-z&&[^b]]",
          "[^\\x00]");
  private static final List<String> RARE_ATOMS =
      List.of("\\p{L}", "\\h", "[^é]", "\\u00e9", "\\xE9", "\\b", "(?=a)", "(?<!b)", "^", "$");
  private static final List<String> OPENINGS = List.of("(", "(", "(", "(?:", "(?:", "(?>");
  private static final List<String> COUNTS =
      List.of("*", "*", "*", "+", "+", "?", "?", "{2}", "{0,1}", "{1,3}", "{2,}");
  private static final List<String> GREEDS = List.of("", "", "", "?", "+");
  private static final byte[] BROKEN = {(byte) 0x80, (byte) 0xE8, (byte) 0xF0, (byte) 0xFF};

  private record Piece(String regex, Supplier<String> sample) {}

  private final IntUnaryOperator below;
  private final Piece whole;

  /** {@code below} gives a number from 0 up to, and without, its argument. */
  RandomRegex(IntUnaryOperator below) {
    this.below = below;
    Piece body = alternatives(0);
    whole = new Piece((oneIn(9) ? "^" : "") + body.regex + (oneIn(9) ? "$" : ""), body.sample);
  }

  String regex() {
    return whole.regex;
  }

  byte[] line() {
    String sample = whole.sample.get();
    // The library takes exponential time on longer ones.
    byte[] line = sample.substring(0, Math.min(sample.length(), 40)).getBytes(UTF_8);
    while (oneIn(3)) {
      line = mutate(line);
    }
    return line;
  }

  /** Inserts, replaces or removes a few bytes. */
  byte[] mutate(byte[] line) {
    int at = below.applyAsInt(line.length + 1);
    int rest = Math.min(line.length, at + below.applyAsInt(3));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(line, 0, at);
    if (oneIn(6)) {
      out.write(BROKEN[below.applyAsInt(BROKEN.length)]);
    } else if (!oneIn(4)) {
      out.writeBytes(pick(CHARACTERS).getBytes(UTF_8));
    }
    out.write(line, rest, line.length - rest);
    return out.toByteArray();
  }

  private Piece alternatives(int depth) {
    List<Piece> options = new ArrayList<>(List.of(sequence(depth)));
    while (options.size() < 3 && oneIn(depth == 0 ? 8 : 2)) {
      options.add(sequence(depth));
    }
    return new Piece(
        String.join("|", options.stream().map(Piece::regex).toList()),
        () -> pick(options).sample.get());
  }

  private Piece sequence(int depth) {
    Piece all = new Piece("", () -> "");
    for (int n = depth == 0 ? 1 + below.applyAsInt(6) : pick(List.of(1, 1, 1, 2, 2, 3, 0));
        n > 0;
        n--) {
      Piece before = all;
      Piece item = repeat(depth < 3 && oneIn(2 + depth) ? group(depth) : atom());
      all = new Piece(before.regex + item.regex, () -> before.sample.get() + item.sample.get());
    }
    return all;
  }

  private Piece group(int depth) {
    Piece inside = alternatives(depth + 1);
    return new Piece(pick(OPENINGS) + inside.regex + ")", inside.sample);
  }

  private Piece atom() {
    String atom = pick(oneIn(60) ? RARE_ATOMS : ATOMS);
    List<String> members =
        CHARACTERS.stream()
            .filter(Pattern.compile(atom, Pattern.DOTALL).asMatchPredicate())
            .toList();
    return new Piece(atom, () -> members.isEmpty() ? "" : pick(members));
  }

  private Piece repeat(Piece turn) {
    boolean group = turn.regex.endsWith(")");
    if (!oneIn(group ? 3 : 2)) {
      return turn;
    }
    String count = pick(COUNTS);
    int min = count.startsWith("{2") ? 2 : count.equals("+") || count.startsWith("{1") ? 1 : 0;
    int more = count.equals("{2}") ? 0 : count.equals("?") || count.equals("{0,1}") ? 1 : 2;
    return new Piece(
        turn.regex + count + pick(GREEDS),
        () -> {
          int extra = more == 2 && !group && oneIn(8) ? 12 : more;
          StringBuilder sample = new StringBuilder();
          for (int n = min + below.applyAsInt(extra + 1); n > 0; n--) {
            sample.append(turn.sample.get());
          }
          return sample.toString();
        });
  }

  private boolean oneIn(int chances) {
    return below.applyAsInt(chances) == chances - 1;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(below.applyAsInt(choices.size()));
  }
}
