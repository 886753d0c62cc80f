package io.accesslog.benchmarks.functions;

import static io.accesslog.benchmarks.functions.Inputs.addresses;
import static io.accesslog.benchmarks.functions.Inputs.column;
import static io.accesslog.benchmarks.functions.Inputs.timesInOrder;
import static io.accesslog.benchmarks.functions.Inputs.timesShuffled;
import static io.accesslog.benchmarks.functions.Inputs.uris;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.accesslog.benchmarks.Project;
import io.accesslog.benchmarks.rivals.TutorialIpPrefix;
import io.accesslog.benchmarks.rivals.TutorialTimeFormat;
import io.accesslog.benchmarks.rivals.TutorialUnquote;
import io.accesslog.udf.ClientIp;
import io.accesslog.udf.IpIn;
import io.accesslog.udf.IpKind;
import io.accesslog.udf.IpLookup;
import io.accesslog.udf.IpMask;
import io.accesslog.udf.IpNormalize;
import io.accesslog.udf.IpPrefix;
import io.accesslog.udf.IpToLong;
import io.accesslog.udf.LogTime;
import io.accesslog.udf.LogTimeFormat;
import io.accesslog.udf.LongToIp;
import io.accesslog.udf.PrefixLookup;
import io.accesslog.udf.Unquote;
import io.accesslog.udf.UriDecode;
import io.accesslog.udf.UriParam;
import io.accesslog.udf.UriRoute;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFUnixTimeStamp;
import org.jspecify.annotations.Nullable;

/** A call: a function, its columns of strings or longs, and the constants that follow them. */
record Workload(GenericUDF function, List<List<@Nullable Object>> columns, List<Object> constants) {
  private static final Map<Class<?>, Class<?>> TUTORIAL_TWINS =
      Map.of(
          Unquote.class,
          TutorialUnquote.class,
          IpPrefix.class,
          TutorialIpPrefix.class,
          LogTimeFormat.class,
          TutorialTimeFormat.class);

  static Workload named(String name) {
    return switch (name) {
      case "unquote" -> of(new Unquote(), column(request -> '"' + request.line() + '"'));
      case "log_time in order" -> of(new LogTime(), timesInOrder());
      case "log_time shuffled" -> of(new LogTime(), timesShuffled());
      case "log_time_format in order" -> of(new LogTimeFormat(), timesInOrder());
      case "log_time_format shuffled" -> of(new LogTimeFormat(), timesShuffled());
      case "ip_prefix" -> of(new IpPrefix(), addresses());
      case "ip_mask" -> of(new IpMask(), addresses());
      case "ip_in 3 CIDRs" -> of(new IpIn(), addresses(), "10.0.0.0/8, 192.0.2.0/24, fd00::/8");
      case "ip_in 10000 CIDRs" -> of(new IpIn(), addresses(), Inputs.networks(10_000));
      case "ip_normalize" -> of(new IpNormalize(), addresses());
      case "ip_kind" -> of(new IpKind(), addresses());
      case "ip_to_long" -> of(new IpToLong(), addresses());
      case "long_to_ip" -> of(new LongToIp(), column(request -> request.number() * 65_521));
      case "client_ip" -> clientIp();
      case "ip_lookup known clients" -> ipLookup(addresses());
      case "ip_lookup new clients" -> ipLookup(Inputs.distinctAddresses());
      case "prefix_lookup" -> prefixLookup();
      case "uri_decode" -> of(new UriDecode(), uris());
      case "uri_param" -> of(new UriParam(), uris(), "id");
      case "uri_route" -> of(new UriRoute(), uris());
      default -> throw new IllegalArgumentException("There is no workload named " + name);
    };
  }

  /** The tutorial's twin of this function, behind the bridge by which Hive calls its kind. */
  Workload withTutorialFunction() {
    Class<?> twin = requireNonNull(TUTORIAL_TWINS.get(function.getClass()));
    return new Workload(
        new GenericUDFBridge("tutorial", false, twin.getName()), columns, constants);
  }

  /** Hive's own way to read the same column of times. */
  Workload withUnixTimestamp() {
    return new Workload(new GenericUDFUnixTimeStamp(), columns, List.of(Inputs.CLF));
  }

  private static Workload of(
      GenericUDF function, List<@Nullable Object> column, Object... constants) {
    return new Workload(function, List.of(column), List.of(constants));
  }

  private static Workload clientIp() {
    List<@Nullable Object> forwarded = column(request -> request.client().forwardedFor());
    return new Workload(new ClientIp(), List.of(addresses(), forwarded), List.of());
  }

  private static Workload ipLookup(List<@Nullable Object> addresses) {
    String database = Project.resolve("udf/src/test/resources/geo/test.mmdb").toString();
    return of(new IpLookup(), addresses, database, "country.iso_code");
  }

  /** Phone numbers against a thousand prefixes of three lengths. */
  private static Workload prefixLookup() {
    Map<String, String> areas =
        IntStream.range(0, 1000).boxed().collect(toMap(i -> "13" + i, i -> "area " + i));
    return of(
        new PrefixLookup(),
        column(request -> "13" + (100_000_000 + request.number() * 13_729)),
        areas);
  }
}
