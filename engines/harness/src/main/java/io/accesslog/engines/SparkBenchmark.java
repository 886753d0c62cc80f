package io.accesslog.engines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times a scan and a CTAS on one Spark core, for each way to read an nginx_quoted log. */
public final class SparkBenchmark {
  private static final int ROUNDS = 2;
  private static final String SCAN =
      "SELECT status, count(*), sum(body_bytes_sent), sum(hash(remote_addr, time_local))"
          + " FROM %s GROUP BY status ORDER BY status";

  private final Session spark;
  private final List<String> answer;
  private final Map<SparkContender, Double> scanSeconds = new HashMap<>();
  private final Map<SparkContender, Double> ctasSeconds = new HashMap<>();

  private SparkBenchmark(Session spark, Path logs, SparkContender.Regexes regexes) {
    this.spark = spark;
    for (SparkContender contender : SparkContender.values()) {
      contender.createView(spark, logs, regexes);
    }
    answer = spark.run(SCAN.formatted(SparkContender.SERDE));
  }

  /** Takes the engine's folder, a log file, an empty folder to work in, and the two regexes. */
  public static void main(String[] args) throws IOException {
    Engine engine = new Engine(Path.of(args[0]), Path.of(System.getProperty("java.home")));
    Path scratch = Path.of(args[2]);
    Path logs = Files.createDirectory(scratch.resolve("logs"));
    SparkContender.Regexes regexes = new SparkContender.Regexes(args[3], args[4]);
    copyLinesThatAllRead(Path.of(args[1]), logs.resolve("access.log"), regexes.tutorial());
    try (EngineProcess spark = engine.start(Install.CLASS_PATH, scratch, List.of("-Xmx2g"))) {
      SparkBenchmark benchmark = new SparkBenchmark(spark, logs, regexes);
      for (int round = 1; round <= ROUNDS; round++) {
        System.err.println("Round " + round + " of " + ROUNDS);
        Stream.of(SparkContender.values()).forEach(benchmark::measure);
      }
      benchmark.print();
    }
  }

  /** The tutorial's regex loses some lines, and answers could not be compared with those in. */
  private static void copyLinesThatAllRead(Path log, Path copy, String regex) throws IOException {
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      Files.write(
          copy, lines.filter(Pattern.compile(regex).asMatchPredicate()).toList(), ISO_8859_1);
    }
    if (Files.size(copy) == 0) {
      throw new IllegalArgumentException(log + " has no line in the nginx_quoted format.");
    }
  }

  private void measure(SparkContender contender) {
    scanSeconds.merge(
        contender, seconds(() -> checkAnswer(contender.name(), contender)), Math::min);
    String ctas = "CREATE TABLE converted STORED AS ORC AS SELECT * FROM " + contender;
    ctasSeconds.merge(contender, seconds(() -> spark.run(ctas)), Math::min);
    checkAnswer("converted", contender);
    spark.run("DROP TABLE converted");
  }

  private void checkAnswer(String table, SparkContender contender) {
    List<String> rows = spark.run(SCAN.formatted(table));
    if (!rows.equals(answer)) {
      throw new IllegalStateException(contender.title() + " gave " + rows + ", not " + answer);
    }
  }

  private static double seconds(Runnable job) {
    long start = System.nanoTime();
    job.run();
    return (System.nanoTime() - start) / 1e9;
  }

  private void print() {
    System.out.printf(
        Locale.ROOT,
        "Spark %s on one core, Java %s, %s. %s lines, four columns, best of %d. All answers agree.%n%n",
        spark.run("SELECT split(version(), ' ')[0]").get(0),
        System.getProperty("java.version"),
        System.getProperty("os.arch"),
        spark.run("SELECT format_number(count(*), 0) FROM " + SparkContender.SERDE).get(0),
        ROUNDS);
    System.out.println(
        "| reader | scan, s | times AccessLogSerDe's | CTAS into ORC, s | times AccessLogSerDe's |");
    System.out.println("|---|--:|--:|--:|--:|");
    for (SparkContender contender : SparkContender.values()) {
      System.out.println(
          "| "
              + contender.title()
              + cells(scanSeconds, contender)
              + cells(ctasSeconds, contender)
              + " |");
    }
  }

  private static String cells(Map<SparkContender, Double> seconds, SparkContender contender) {
    double own = seconds.getOrDefault(contender, Double.NaN);
    double ours = seconds.getOrDefault(SparkContender.SERDE, Double.NaN);
    return String.format(Locale.ROOT, " | %.2f | %.1f", own, own / ours);
  }
}
