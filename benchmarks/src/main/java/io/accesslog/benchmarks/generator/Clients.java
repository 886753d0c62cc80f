package io.accesslog.benchmarks.generator;

import io.accesslog.benchmarks.generator.Request.Client;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The site's audience. Addresses are from the documentation, private and shared ranges only. */
final class Clients {
  private static final int POPULATION = 400_000;
  private static final List<String> DOCUMENTATION =
      List.of("203.0.113.", "198.51.100.", "192.0.2.");
  private static final String WEBKIT = " AppleWebKit/537.36 (KHTML, like Gecko) ";
  private static final List<String> DESKTOPS =
      List.of(
          "Windows NT 10.0; Win64; x64",
          "Macintosh; Intel Mac OS X 10_15_7",
          "Windows NT 6.1; WOW64",
          "X11; Linux x86_64");
  private static final List<String> ROBOTS =
      List.of(
          "Mozilla/5.0 (compatible; ExampleBot/2.1; +https://search.example.net/bot.html)",
          "curl/8.5.0",
          "python-requests/2.32.3",
          "Mozilla/5.0 (compatible; FeedFetcher/1.4; +https://reader.example.org/about)",
          "Go-http-client/1.1",
          "课堂/5.2.1 CFNetwork/1494.0.7 Darwin/23.4.0",
          "LinkCheck/0.9 (\"nightly\" run; ops@example.org)");

  private Clients() {}

  /** A few regulars come back all the time, each with the same address and browser. */
  static Client pick(Dice dice) {
    int rank = dice.chance(0.5) ? dice.skewed(POPULATION) : dice.below(POPULATION);
    Dice own = new Dice(rank);
    String address = address(own);
    String user = own.chance(0.04) ? "student" + own.between(100, 9999) : null;
    String agent = agent(own);
    String protocol = own.chance(0.3) ? "HTTP/2.0" : "HTTP/1.1";
    if (!dice.chance(0.08)) {
      return new Client(address, null, user, agent, protocol);
    }
    String hops = dice.chance(0.04) ? address + ", 172.16.0." + dice.between(2, 9) : address;
    return new Client("10.0.0." + dice.between(2, 5), hops, user, agent, protocol);
  }

  private static String address(Dice dice) {
    double kind = dice.fraction();
    if (kind < 0.05) {
      return "2001:db8:" + group(dice) + ":" + group(dice) + "::" + group(dice);
    }
    int host = dice.between(1, 254);
    if (kind < 0.25) {
      return dice.skewed(DOCUMENTATION) + host;
    }
    String network = kind < 0.9 ? "100." + (64 + dice.skewed(64)) : "10." + (16 + dice.skewed(200));
    return network + "." + dice.below(256) + "." + host;
  }

  private static String group(Dice dice) {
    return Integer.toHexString(dice.between(1, 0xFFFF));
  }

  private static @Nullable String agent(Dice dice) {
    double kind = dice.fraction();
    if (kind < 0.52) {
      String edge = dice.chance(0.2) ? " Edg/" + (134 - dice.skewed(12)) + ".0.0.0" : "";
      return "Mozilla/5.0 ("
          + dice.skewed(DESKTOPS)
          + ")"
          + WEBKIT
          + chrome(dice)
          + " Safari/537.36"
          + edge;
    }
    if (kind < 0.74) {
      String phone = "Android " + (15 - dice.skewed(7)) + "; SM-A" + (100 + 7 * dice.skewed(120));
      return "Mozilla/5.0 (Linux; " + phone + ")" + WEBKIT + chrome(dice) + " Mobile Safari/537.36";
    }
    if (kind < 0.88) {
      return iphone(18 - dice.skewed(5), dice.skewed(7));
    }
    if (kind < 0.95) {
      int version = 136 - dice.skewed(40);
      return "Mozilla/5.0 ("
          + dice.skewed(DESKTOPS)
          + "; rv:"
          + version
          + ".0) Gecko/20100101 Firefox/"
          + version
          + ".0";
    }
    return kind < 0.995 ? dice.skewed(ROBOTS) : null;
  }

  private static String chrome(Dice dice) {
    int major = 134 - dice.skewed(50);
    String build = dice.chance(0.7) ? "0.0" : (52 * major) + "." + (40 + dice.skewed(150));
    return "Chrome/" + major + ".0." + build;
  }

  private static String iphone(int major, int minor) {
    return "Mozilla/5.0 (iPhone; CPU iPhone OS "
        + major
        + "_"
        + minor
        + " like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/"
        + major
        + "."
        + minor
        + " Mobile/15E148 Safari/604.1";
  }
}
