package io.accesslog.udf.agent;

import io.accesslog.udf.cache.LeastRecentlyUsed;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import ua_parser.OS;
import ua_parser.Parser;
import ua_parser.UserAgent;

/**
 * One of ua-parser's three lists of rules. Running one takes as long as reading a thousand lines,
 * so all tasks of a JVM share its latest answers. The rules load when this class is first used.
 */
final class Products {
  private static final int MOST_REMEMBERED = 16_384;
  private static final Parser PARSER = new Parser();

  static final Products BROWSERS = new Products(Products::browser);
  static final Products SYSTEMS = new Products(Products::system);
  static final Products DEVICES =
      new Products(agent -> new Product(PARSER.parseDevice(agent).family));

  private final Function<String, Product> rules;
  private final Map<String, Product> recent = LeastRecentlyUsed.map(MOST_REMEMBERED);

  private Products(Function<String, Product> rules) {
    this.rules = rules;
  }

  Product find(String agent) {
    // Not computeIfAbsent, which would make other threads wait for the rules.
    Product product = recent.get(agent);
    if (product == null) {
      product = rules.apply(agent);
      recent.put(agent, product);
    }
    return product;
  }

  private static Product browser(String agent) {
    UserAgent browser = PARSER.parseUserAgent(agent);
    return new Product(browser.family, browser.major, browser.minor, browser.patch);
  }

  private static Product system(String agent) {
    OS system = PARSER.parseOS(agent);
    return new Product(system.family, system.major, system.minor, system.patch, system.patchMinor);
  }

  /** A name and a version as UTF-8. Each is empty if unknown. */
  static final class Product {
    final byte[] name;
    final byte[] version;

    Product(@Nullable String family, @Nullable String... numbers) {
      StringJoiner dotted = new StringJoiner(".");
      for (String number : numbers) {
        if (number == null || number.isEmpty()) {
          break;
        }
        dotted.add(number);
      }
      String known = family == null || family.equals("Other") ? "" : family;
      name = known.getBytes(StandardCharsets.UTF_8);
      version = dotted.toString().getBytes(StandardCharsets.UTF_8);
    }
  }
}
