package io.accesslog.engines.benchmark;

import io.accesslog.engines.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One job done in several ways, which must all give the first one's answer. */
final class Race {
  private static final int MOST_ROUNDS = 6;

  /** An entry that has had this long is warm, and runs no more. */
  private static final double ENOUGH_SECONDS = 3;

  private static final class Entry {
    final String title;
    final String statement;
    String check = "";
    double target;
    double best = Double.MAX_VALUE;
    double spent;

    Entry(String title, String statement) {
      this.title = title;
      this.statement = statement;
    }
  }

  private final Session spark;
  private final String title;
  private final List<Entry> entries = new ArrayList<>();

  Race(Session spark, String title) {
    this.spark = spark;
    this.title = title;
  }

  /** {@code target} is how many times the first entry's time this should take, or 0. */
  void addQuery(String name, String query, double target) {
    Entry entry = new Entry(name, query);
    entry.target = target;
    entries.add(entry);
  }

  /** {@code check} gives its answer, and is not timed. */
  void addWrite(String name, String statement, String check) {
    Entry entry = new Entry(name, statement);
    entry.check = check;
    entries.add(entry);
  }

  void runAndPrint() {
    System.err.println(title);
    List<List<String>> answers = new ArrayList<>();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      for (Entry entry : entries) {
        if (entry.spent < ENOUGH_SECONDS) {
          long start = System.nanoTime();
          List<String> rows = spark.run(entry.statement).stream().sorted().toList();
          double seconds = (System.nanoTime() - start) / 1e9;
          // The first entry pays for warming Spark up, and a quick target gets a second try.
          boolean isFree =
              round == 0 && (entry == entries.get(0) || (entry.target > 0 && seconds < 10));
          entry.spent += isFree ? 0 : seconds;
          entry.best = Math.min(entry.best, seconds);
          if (entry.check.isEmpty() || round == 0) {
            answers.add(entry.check.isEmpty() ? rows : spark.run(entry.check));
          }
          List<String> last = answers.get(answers.size() - 1);
          if (last.isEmpty() || !last.equals(answers.get(0))) {
            throw new IllegalStateException(
                entry.title + " gave " + last + ", not " + answers.get(0));
          }
        }
      }
    }
    print();
  }

  private void print() {
    System.out.printf("%n| %s | s | times the source's | target |%n|---|--:|--:|---|%n", title);
    for (Entry entry : entries) {
      double ratio = entry.best / entries.get(0).best;
      String verdict =
          entry.target == 0
              ? ""
              : Math.round(entry.target) + (ratio >= entry.target ? ", met" : ", MISSED");
      System.out.printf(
          Locale.ROOT, "| %s | %.2f | %.1f | %s |%n", entry.title, entry.best, ratio, verdict);
    }
  }
}
