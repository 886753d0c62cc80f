package io.accesslog.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Panels of horizontal bars, one under another, as SVG. Each panel has its own linear scale. */
final class BarChart {
  private static final int WIDTH = 880;
  private static final int MARGIN = 16;
  private static final int BARS_LEFT = 370;
  private static final int LONGEST_BAR = 420;
  private static final int LINE = 24;

  /** A bar is ours or a rival's, and shows its value as the table spells it. */
  record Bar(String label, String value, boolean isOurs) {
    double length() {
      return Double.parseDouble(value);
    }
  }

  private final StringBuilder shapes = new StringBuilder();
  private int baseline = 4;

  void panel(String title, String unit, List<Bar> bars) {
    baseline += LINE;
    text(MARGIN, "font-weight=\"bold\"", title);
    double longest = bars.stream().mapToDouble(Bar::length).max().orElseThrow();
    for (Bar bar : bars) {
      baseline += LINE;
      int length = (int) Math.max(1, Math.round(LONGEST_BAR * bar.length() / longest));
      text(BARS_LEFT - 8, "text-anchor=\"end\"", bar.label());
      shapes.append(
          String.format(
              Locale.ROOT,
              "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" fill=\"%s\"/>\n",
              BARS_LEFT,
              baseline - 13,
              length,
              bar.isOurs() ? "#0969da" : "#afb8c1"));
      text(BARS_LEFT + length + 6, "text-anchor=\"start\"", bar.value() + " " + unit);
    }
    baseline += LINE / 2;
  }

  String svg() {
    return String.format(
        Locale.ROOT,
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
        font-family="sans-serif" font-size="13" fill="#1f2328">
        <rect width="%1$d" height="%2$d" fill="#ffffff"/>
        %3$s</svg>
        """,
        WIDTH,
        baseline + 4,
        shapes);
  }

  private void text(int x, String style, String content) {
    String escaped = content.replace("&", "&amp;").replace("<", "&lt;");
    shapes.append(
        "<text x=\"" + x + "\" y=\"" + baseline + "\" " + style + ">" + escaped + "</text>\n");
  }
}
