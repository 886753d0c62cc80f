package io.accesslog.benchmarks.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.accesslog.benchmarks.generator.Request.Resource;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An invented e-learning site: what it serves, and who links to it. */
final class Site {
  static final List<String> HOSTS =
      List.of(
          "learning.campus.example.com", "library.campus.example.com", "mobile.campus.example.com");

  private static final String HTML = "text/html";
  private static final String JSON = "application/json";
  private static final List<String> TOPICS =
      List.of(
          "english",
          "algebra",
          "python",
          "数学",
          "statistics",
          "writing",
          "physics",
          "exam prep",
          "英语听力",
          "history",
          "chemistry",
          "c++",
          "economics",
          "résumé",
          "biology",
          "drawing");
  private static final List<String> LANDINGS =
      List.of(
          "/", "/course/index.php", "/my/", "/login/index.php", "/calendar/view.php?view=month");
  private static final List<String> MODULES =
      List.of("page", "quiz", "resource", "forum", "assign", "lesson");
  private static final List<String> BUNDLES =
      List.of("main", "vendor", "player", "editor", "quiz", "forum", "charts", "calendar");
  private static final List<String> MISSING =
      List.of("/favicon.ico", "/apple-touch-icon.png", "/wp-login.php", "/old/sitemap.xml");

  private final Dice dice;

  Site(Dice dice) {
    this.dice = dice;
  }

  Resource page() {
    double kind = dice.fraction();
    if (kind < 0.15) {
      return get(dice.skewed(LANDINGS), HTML);
    }
    if (kind < 0.45) {
      return get("/course/view.php?id=" + course() + "&section=" + dice.skewed(12), HTML);
    }
    if (kind < 0.82) {
      return get("/mod/" + dice.skewed(MODULES) + "/view.php?id=" + id(60_000), HTML);
    }
    if (kind < 0.94) {
      return get("/courses/" + course() + "/lessons/" + (1 + dice.skewed(40)) + campaign(), HTML);
    }
    return get("/course/search.php?q=" + search() + "&page=" + (1 + dice.skewed(5)), HTML);
  }

  /** What a page loads or sends: an asset, an API call or a form. */
  Resource part() {
    double kind = dice.fraction();
    if (kind < 0.13) {
      return form();
    }
    if (kind < 0.1325) {
      return upload();
    }
    if (kind < 0.32) {
      return get("/static/theme/campus/js/" + bundle() + ".min.js?v=20260214", "text/javascript");
    }
    if (kind < 0.45) {
      return get("/static/theme/campus/css/" + bundle() + ".css", "text/css");
    }
    if (kind < 0.78) {
      int image = id(30_000);
      return get(
          "/pluginfile.php/" + image % 997 + "/content/images/" + new Dice(image).hex(16) + ".jpg",
          "image/jpeg");
    }
    return kind < 0.98 ? api() : get(dice.skewed(MISSING), HTML);
  }

  static boolean isMissing(Resource resource) {
    return MISSING.contains(resource.uri());
  }

  /** Where a visit comes from; null when the address was typed. */
  @Nullable String outsideReferer() {
    double kind = dice.fraction();
    if (kind < 0.45) {
      return null;
    }
    return kind < 0.8
        ? "https://search.example.net/results?q=" + search()
        : "https://blog" + dice.skewed(500) + ".example.org/posts/" + id(3000);
  }

  private Resource api() {
    return dice.chance(0.8)
        ? get("/api/v2/users/" + id(90_000) + "/progress?course=" + course() + "&format=json", JSON)
        : get("/api/v2/attempts/" + dice.uuid() + "/status", JSON);
  }

  private Resource form() {
    StringBuilder body = new StringBuilder("sesskey=" + dice.hex(10) + "&course=" + course());
    for (int answer = dice.between(1, 18); answer > 0; answer--) {
      body.append("&answers%5B").append(answer).append("%5D=").append(dice.below(5));
    }
    body.append("&comment=").append(search());
    return new Resource("POST", "/mod/quiz/attempt.php?id=" + id(5000), body.toString(), JSON);
  }

  private Resource upload() {
    String boundary = "------FormBoundary" + dice.hex(16);
    StringBuilder body = new StringBuilder();
    for (int part = dice.between(2, 20); part > 0; part--) {
      body.append(boundary).append("\r\nContent-Disposition: form-data; name=\"field").append(part);
      body.append("\"\r\n\r\nnotes on ").append(dice.skewed(TOPICS)).append("\r\n");
    }
    body.append(boundary).append("--\r\n");
    return new Resource("POST", "/repository/upload.php?action=save", body.toString(), JSON);
  }

  private String campaign() {
    return dice.chance(0.2) ? "?utm_source=newsletter&utm_campaign=week" + dice.skewed(30) : "";
  }

  private String bundle() {
    int bundle = dice.skewed(BUNDLES.size());
    return BUNDLES.get(bundle) + "." + new Dice(bundle).hex(8);
  }

  private String search() {
    String level = dice.chance(0.5) ? " unit " + (1 + dice.skewed(60)) : "";
    return URLEncoder.encode(dice.skewed(TOPICS) + level, UTF_8);
  }

  private int course() {
    return id(900);
  }

  /** Popular ids are scattered over the range, as they are in a database. */
  private int id(int count) {
    return 1 + (int) ((dice.skewed(count) * 7919L + 26) % count);
  }

  private static Resource get(String uri, String contentType) {
    return new Resource("GET", uri, null, contentType);
  }
}
