package io.accesslog.benchmarks.queries;

import io.accesslog.benchmarks.queries.Contestant.Timing;
import io.accesslog.benchmarks.report.Median;
import io.accesslog.benchmarks.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The routes' timings, with equal and with tuned ORC settings kept apart. */
final class Comparison {
  private static final Timing NOT_RUN = new Timing(Double.NaN, Double.NaN, Double.NaN);

  private record Pipeline(Route route, OrcSettings orc, Timing ctas, Timing hours) {
    Timing both() {
      return ctas.then(hours);
    }
  }

  private record Setting(Route route, OrcSettings orc) {}

  private final String conditions;
  private final Map<String, Map<Route, List<Timing>>> queries = new LinkedHashMap<>();
  private final Map<Setting, List<Pipeline>> pipelinesBySetting = new LinkedHashMap<>();

  Comparison(String conditions) {
    this.conditions = conditions;
  }

  /** Runs every query by one route. Of a route's several JVMs, the median counts. */
  void enter(Route route, Contestant hive) throws IOException {
    add("GROUP BY status", route, hive.countByStatus());
    add("CTAS of four fields", route, hive.copyFields(OrcSettings.NO_DICTIONARY));
    add("tutorial's CTAS", route, hive.tutorialCtas(OrcSettings.NO_DICTIONARY));
    for (OrcSettings orc :
        route == Route.REGEX ? List.of(OrcSettings.TUTORIAL) : OrcSettings.RECIPES) {
      pipelinesBySetting
          .computeIfAbsent(new Setting(route, orc), key -> new ArrayList<>())
          .add(new Pipeline(route, orc, hive.tutorialCtas(orc), hive.countByHour()));
    }
  }

  Table sameSettings() {
    Table table =
        new Table(
            "The same ORC settings for all: Snappy, no dictionary. The tutorial's CTAS calls each side's own functions; the other calls none. "
                + conditions,
            "query",
            "contender",
            "total s",
            "fixed s",
            "net s",
            "speed-up, total",
            "speed-up, net");
    queries.forEach(
        (query, jvms) -> {
          Map<Route, Timing> timings = new LinkedHashMap<>();
          jvms.forEach((route, each) -> timings.put(route, Median.of(each, Timing::total)));
          Timing regex = timings.getOrDefault(Route.REGEX, NOT_RUN);
          timings.forEach(
              (route, timing) ->
                  table.add(
                      query,
                      route.label,
                      timing.total(),
                      timing.fixed(),
                      timing.net(),
                      regex.total() / timing.total(),
                      regex.net() / timing.net()));
        });
    return table;
  }

  Table pipelines() {
    Table table =
        new Table(
            "The tutorial's pipeline (its CTAS, then requests per hour) as written, and with our functions and other ORC settings. "
                + OrcSettings.LEGEND
                + " "
                + conditions,
            "contender",
            "dictionary",
            "codec",
            "CTAS s",
            "total s",
            "fixed s",
            "speed-up, total",
            "speed-up, net",
            "MB",
            "size ratio");
    List<Pipeline> pipelines =
        pipelinesBySetting.values().stream()
            .map(each -> Median.of(each, one -> one.both().total()))
            .toList();
    Timing old = pipelines.get(0).route() == Route.REGEX ? pipelines.get(0).both() : NOT_RUN;
    for (Pipeline pipeline : pipelines) {
      Timing both = pipeline.both();
      table.add(
          pipeline.route().label,
          pipeline.orc().dictionary().label,
          pipeline.orc().codec(),
          pipeline.ctas().total(),
          both.total(),
          both.fixed(),
          old.total() / both.total(),
          old.net() / both.net(),
          both.megabytes(),
          both.megabytes() / old.megabytes());
    }
    return table;
  }

  private void add(String query, Route route, Timing timing) {
    queries
        .computeIfAbsent(query, name -> new LinkedHashMap<>())
        .computeIfAbsent(route, key -> new ArrayList<>())
        .add(timing);
  }
}
