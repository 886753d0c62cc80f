package io.accesslog.benchmarks.generator;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request and its response, before any server has escaped or formatted it.
 *
 * @param number counts from 1, in time order
 * @param bytes the size of the response's body
 */
public record Request(
    long number,
    Instant time,
    Client client,
    int clientPort,
    String host,
    Resource resource,
    @Nullable String referer,
    int status,
    int bytes,
    int micros) {

  /** Who asks. Behind a proxy, {@code address} is the proxy's. */
  public record Client(
      String address,
      @Nullable String forwardedFor,
      @Nullable String user,
      @Nullable String agent,
      String protocol) {}

  /** What is asked for. */
  public record Resource(String method, String uri, @Nullable String body, String contentType) {
    public String path() {
      int mark = uri.indexOf('?');
      return mark < 0 ? uri : uri.substring(0, mark);
    }

    public @Nullable String query() {
      int mark = uri.indexOf('?');
      return mark < 0 ? null : uri.substring(mark + 1);
    }
  }

  public String line() {
    return resource.method() + " " + resource.uri() + " " + client.protocol();
  }

  /** On the site's clock, as nginx and Apache write it. */
  public String loggedTime() {
    return Spelling.CLF_LOCAL.format(time);
  }

  /** A random number that is the request's own, to make its request and trace ids from. */
  long id() {
    return new Dice(number).next();
  }

  int bytesWithHeaders() {
    return bytes + 240 + resource.contentType().length();
  }

  int bytesReceived() {
    return 180 + line().length() + length(client.agent()) + length(referer) + bodyLength();
  }

  int bodyLength() {
    return length(resource.body());
  }

  int millis() {
    return micros / 1000;
  }

  /** Which of four application servers answered. */
  String backend() {
    return "10.1.0." + (11 + (id() & 3));
  }

  private static int length(@Nullable String text) {
    return text == null ? 0 : text.length();
  }
}
