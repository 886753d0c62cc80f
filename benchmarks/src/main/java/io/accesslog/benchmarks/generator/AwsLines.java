package io.accesslog.benchmarks.generator;

import static io.accesslog.benchmarks.generator.Spelling.CLF_UTC;
import static io.accesslog.benchmarks.generator.Spelling.DATE;
import static io.accesslog.benchmarks.generator.Spelling.ISO_MICROS;
import static io.accesslog.benchmarks.generator.Spelling.TIME;
import static io.accesslog.benchmarks.generator.Spelling.apache;
import static io.accesslog.benchmarks.generator.Spelling.quoted;
import static io.accesslog.benchmarks.generator.Spelling.seconds;
import static io.accesslog.benchmarks.generator.Spelling.withoutQuotes;

import java.util.Locale;

/** A request as AWS's load balancers, S3 and CloudFront log it. */
final class AwsLines {
  static final String CLOUDFRONT_HEADER =
      """
      #Version: 1.0
      #Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status \
      cs(Referer) cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id \
      x-host-header cs-protocol cs-bytes time-taken x-forwarded-for ssl-protocol ssl-cipher \
      x-edge-response-result-type cs-protocol-version fle-status fle-encrypted-fields c-port \
      time-to-first-byte x-edge-detailed-result-type sc-content-type sc-content-len \
      sc-range-start sc-range-end
      """;

  private static final String CIPHER = "TLS_AES_128_GCM_SHA256";
  private static final String ACCOUNT = "111122223333";
  private static final String BUCKET_OWNER = new Dice(0).hex(64);

  private AwsLines() {}

  static String alb(Request r) {
    Dice dice = new Dice(r.id());
    String target = r.backend() + ":8080";
    return String.join(
        " ",
        r.client().protocol().equals("HTTP/2.0") ? "h2" : "https",
        ISO_MICROS.format(r.time()),
        "app/campus/5d1c0b7e92a34f68",
        r.client().address() + ":" + r.clientPort(),
        target + " 0.000 " + seconds(r.millis(), 3) + " 0.000",
        r.status() + " " + r.status() + " " + r.bytesReceived() + " " + r.bytesWithHeaders(),
        balancerRequest(r),
        "arn:aws:elasticloadbalancing:eu-west-1:" + ACCOUNT + ":targetgroup/web/7b20c4e1d9f3a856",
        quoted("Root=1-" + Long.toHexString(r.time().getEpochSecond()) + "-" + dice.hex(24)),
        quoted(r.host()),
        "\"session-reused\" 0",
        ISO_MICROS.format(r.time().minusNanos(1000L * r.micros())),
        "\"forward\" \"-\" \"-\"",
        quoted(target),
        quoted(Integer.toString(r.status())),
        "\"-\" \"-\" TID_" + dice.hex(32),
        "\"-\" \"-\" \"-\" 203.0.113.200 - -");
  }

  static String elb(Request r) {
    return String.join(
        " ",
        ISO_MICROS.format(r.time()),
        "campus",
        r.client().address() + ":" + r.clientPort(),
        r.backend() + ":8080 0.000043 " + seconds(r.micros(), 6) + " 0.000027",
        r.status() + " " + r.status() + " " + r.bodyLength() + " " + r.bytes(),
        balancerRequest(r));
  }

  static String s3(Request r) {
    Dice dice = new Dice(r.id());
    String key = r.resource().path().substring(1);
    return String.join(
        " ",
        BUCKET_OWNER + " campus-files [" + CLF_UTC.format(r.time()) + "]",
        r.client().address(),
        r.client().user() == null ? "-" : "arn:aws:iam::" + ACCOUNT + ":user/" + r.client().user(),
        dice.hex(16).toUpperCase(Locale.ROOT),
        "REST." + r.resource().method() + (key.isEmpty() ? ".BUCKET -" : ".OBJECT " + key),
        quoted(r.line()),
        r.status()
            + (r.status() == 404 ? " NoSuchKey" : r.status() == 403 ? " AccessDenied" : " -"),
        r.bytes() == 0 ? "-" : Integer.toString(r.bytes()),
        r.status() == 200 ? Integer.toString(r.bytes()) : "-",
        (r.millis() + 1) + " " + r.millis(),
        quoted(withoutQuotes(r.referer())),
        quoted(withoutQuotes(r.client().agent())),
        "- " + dice.hex(75) + "=",
        "SigV4 " + CIPHER + " AuthHeader files.example.com TLSv1.3 - - eu-west-1");
  }

  static String cloudfront(Request r) {
    String result = r.status() >= 400 ? "Error" : r.millis() < 10 ? "Hit" : "Miss";
    return String.join(
        "\t",
        DATE.format(r.time()),
        TIME.format(r.time()),
        "SIN2-P" + (1 + r.clientPort() % 4) + "\t" + r.bytesWithHeaders(),
        r.client().address(),
        r.resource().method() + "\tcdn.example.net",
        Spelling.cloudfront(r.resource().path()) + "\t" + r.status(),
        Spelling.cloudfront(r.referer()),
        Spelling.cloudfront(r.client().agent()),
        Spelling.cloudfront(r.resource().query()),
        "-\t" + result,
        new Dice(r.id()).hex(54) + "==",
        r.host() + "\thttps\t" + r.bytesReceived(),
        seconds(r.millis() + 1, 3),
        Spelling.cloudfront(r.client().forwardedFor()),
        "TLSv1.3\t" + CIPHER + "\t" + result,
        r.client().protocol() + "\t-\t-\t" + r.clientPort(),
        seconds(r.millis(), 3) + "\t" + result,
        r.resource().contentType() + "\t" + r.bytes() + "\t-\t-");
  }

  /** The request with its absolute URL, the agent and the TLS settings. */
  private static String balancerRequest(Request r) {
    String url = "https://" + r.host() + ":443" + r.resource().uri();
    return String.join(
        " ",
        quoted(r.resource().method() + " " + url + " " + r.client().protocol()),
        quoted(apache(r.client().agent())),
        CIPHER + " TLSv1.3");
  }
}
