package io.accesslog.benchmarks.generator;

import io.accesslog.benchmarks.generator.Request.Client;
import io.accesslog.benchmarks.generator.Request.Resource;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** One client's stay: a few pages with pauses between them, each followed by its parts. */
final class Visit {
  /** Three pages on average, each with two and a half parts. */
  static final double MEAN_REQUESTS = 10.5;

  private final Dice dice;
  private final Site site;
  private final Client client;
  private final int port;
  private final String host;
  private @Nullable String referer;
  private int partsLeft;
  private long nextMicros;
  private boolean over;

  Visit(Dice dice, long startMicros) {
    this.dice = dice;
    site = new Site(dice);
    client = Clients.pick(dice);
    port = dice.between(32768, 60999);
    host = dice.skewed(Site.HOSTS);
    referer = site.outsideReferer();
    nextMicros = startMicros;
  }

  long nextMicros() {
    return nextMicros;
  }

  boolean isOver() {
    return over;
  }

  Request next(long number) {
    boolean isPage = partsLeft == 0;
    Request request = respond(number, isPage ? site.page() : site.part());
    if (isPage) {
      referer = "https://" + host + request.resource().uri();
      partsLeft = dice.below(6);
    } else {
      partsLeft--;
    }
    nextMicros += (long) dice.exponential(partsLeft == 0 ? 45e6 : 0.2e6);
    over = partsLeft == 0 && dice.chance(1.0 / 3);
    return request;
  }

  private Request respond(long number, Resource resource) {
    String type = resource.contentType();
    boolean isStatic = !type.equals("text/html") && !type.equals("application/json");
    int status = Site.isMissing(resource) ? 404 : status(isStatic);
    int bytes =
        switch (status) {
          case 200 ->
              isStatic ? new Dice(resource.uri().hashCode()).around(24_000) : dice.around(5000);
          case 302, 304 -> 0;
          default -> 150 + status % 100;
        };
    int micros = dice.around(status == 504 ? 20_000_000 : isStatic ? 2000 : 60_000);
    Instant time = Instant.EPOCH.plus(nextMicros, ChronoUnit.MICROS);
    return new Request(number, time, client, port, host, resource, referer, status, bytes, micros);
  }

  private int status(boolean isStatic) {
    int roll = dice.below(1000);
    if (isStatic) {
      return roll < 220 ? 304 : 200;
    }
    if (roll < 20) {
      return roll < 10 ? 500 : roll < 17 ? 502 : 504;
    }
    return roll < 35 ? 403 : roll < 55 ? 404 : roll < 120 ? 302 : 200;
  }
}
