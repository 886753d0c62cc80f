package io.accesslog.benchmarks.generator;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes requests in the format of a preset. */
public enum LogStyle {
  COMMON(ServerLines::common),
  COMBINED(ServerLines::combined),
  VHOST_COMBINED(ServerLines::vhostCombined),
  NGINX_MAIN(ServerLines::nginxMain),
  NGINX_QUOTED(ServerLines::nginxQuoted),
  INGRESS_NGINX(ServerLines::ingressNginx),
  ALB(AwsLines::alb),
  ELB(AwsLines::elb),
  S3(AwsLines::s3),
  CLOUDFRONT(AwsLines::cloudfront),
  IIS(ServerLines::iis),
  HAPROXY(ServerLines::haproxy),
  ENVOY(ServerLines::envoy),
  TRAEFIK(ServerLines::traefik);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a pure static method.
  private final Function<Request, String> format;

  LogStyle(Function<Request, String> format) {
    this.format = format;
  }

  public static LogStyle of(String preset) {
    return Arrays.stream(values())
        .filter(style -> style.preset().equals(preset))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Cannot generate '"
                        + preset
                        + "' lines; the presets are "
                        + Arrays.stream(values()).map(LogStyle::preset).toList()
                        + "."));
  }

  public String preset() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The request's line, without a line ending. */
  public String line(Request request) {
    return format.apply(request);
  }

  /** Writes a whole log file, with the header that the server would give it. */
  public void write(Stream<Request> requests, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(header());
      for (Iterator<Request> each = requests.iterator(); each.hasNext(); ) {
        out.write(line(each.next()));
        out.write('\n');
      }
    }
  }

  private String header() {
    return switch (this) {
      case IIS -> ServerLines.IIS_HEADER;
      case CLOUDFRONT -> AwsLines.CLOUDFRONT_HEADER;
      default -> "";
    };
  }
}
