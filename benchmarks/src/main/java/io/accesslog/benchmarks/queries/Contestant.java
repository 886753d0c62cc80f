package io.accesslog.benchmarks.queries;

import static java.util.Objects.requireNonNull;

import io.accesslog.benchmarks.queries.Answers.Kind;
import io.accesslog.benchmarks.queries.HiveWorker.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One route's Hive. Times queries on the logs, and fails on a wrong answer or a wrong plan. */
final class Contestant implements AutoCloseable {
  private static final String TINY = "tiny";
  private static final String WARM_UP = "warm_up";
  private static final String FULL = "logs";

  /** Three logs: for the fixed cost, for the JIT, and for the measurement. */
  record Inputs(Path tiny, Path warmUp, Path full, Answers answers) {}

  /** A query's seconds on the full log and on the tiny one, and the size of what it wrote. */
  record Timing(double total, double fixed, double megabytes) {
    double net() {
      return total - fixed;
    }

    Timing then(Timing next) {
      return new Timing(total + next.total, fixed + next.fixed, megabytes);
    }
  }

  private interface Query {
    double seconds(String table) throws IOException;
  }

  private final Route route;
  private final Answers answers;
  private final Repeats repeats;
  private final HiveProcess hive;

  Contestant(Route route, Scratch scratch, Inputs inputs, Repeats repeats) throws IOException {
    this.route = route;
    this.repeats = repeats;
    answers = inputs.answers();
    hive = route.start(scratch);
    route.createTable(hive, TINY, Route.STRING_COLUMNS, Scratch.folderOf(inputs.tiny()));
    route.createTable(hive, WARM_UP, Route.STRING_COLUMNS, Scratch.folderOf(inputs.warmUp()));
    route.createTable(hive, FULL, Route.STRING_COLUMNS, Scratch.folderOf(inputs.full()));
  }

  Timing countByStatus() throws IOException {
    UnaryOperator<String> select =
        table -> "SELECT status, count(*) FROM " + table + " GROUP BY status";
    route.checkPlan(hive, select.apply(FULL));
    return count(Kind.STATUSES, select);
  }

  Timing copyFields(OrcSettings orc) throws IOException {
    return ctas(
        Kind.FIELDS,
        orc,
        table -> "SELECT remote_addr, time_local, request, http_referer FROM " + table);
  }

  Timing tutorialCtas(OrcSettings orc) throws IOException {
    return ctas(Kind.TUTORIAL_COLUMNS, orc, route::tutorialSelect);
  }

  /** The tutorial's last step, on what {@link #tutorialCtas} last wrote. */
  Timing countByHour() throws IOException {
    return count(
        Kind.HOURS,
        table ->
            "SELECT substr(time_local, 9, 2), count(*) AS requests FROM "
                + table
                + "_orc GROUP BY substr(time_local, 9, 2) ORDER BY requests DESC");
  }

  private Timing ctas(Kind kind, OrcSettings orc, UnaryOperator<String> select) throws IOException {
    route.checkPlan(hive, "CREATE TABLE planned STORED AS ORC AS " + select.apply(FULL));
    Timing timing = time(table -> orc.createTable(hive, table + "_orc", select.apply(table)));
    OrcOutput output = OrcOutput.in(hive.tableFolder(FULL + "_orc"));
    check(kind.name(), answers.expected(route, kind), output.digest());
    return new Timing(timing.total(), timing.fixed(), output.megabytes());
  }

  private Timing count(Kind kind, UnaryOperator<String> select) throws IOException {
    return time(
        table -> {
          Reply reply = hive.execute(select.apply(table));
          if (table.equals(FULL)) {
            check(kind.name(), answers.expected(route, kind), digestOfCounts(reply));
          }
          return reply.seconds();
        });
  }

  private Timing time(Query query) throws IOException {
    query.seconds(WARM_UP);
    double total = repeats.median(() -> query.seconds(FULL));
    // Last, when the planner is at its quickest: too large a fixed cost would flatter us.
    double fixed = repeats.median(() -> query.seconds(TINY));
    System.err.print('.');
    return new Timing(total, fixed, Double.NaN);
  }

  private static long digestOfCounts(Reply reply) {
    Digest digest = new Digest();
    for (List<@Nullable String> row : reply.rows()) {
      digest.add(row.subList(0, 1), Long.parseLong(requireNonNull(row.get(1))));
    }
    return digest.value();
  }

  private void check(String what, long expected, long actual) {
    if (actual != expected) {
      throw new IllegalStateException(route.label + " gave a wrong answer: " + what);
    }
  }

  @Override
  public void close() throws IOException {
    hive.close();
  }
}
