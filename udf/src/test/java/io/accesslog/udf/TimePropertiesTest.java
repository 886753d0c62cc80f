package io.accesslog.udf;

import static io.accesslog.udf.Calls.call;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** The time functions against java.time. */
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class TimePropertiesTest {
  private static final String CLF = "dd/MMM/yyyy:HH:mm:ss Z";
  private static final String ISO = "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX";

  @Property(seed = "1")
  void instants(@ForAll("times") OffsetDateTime time, @ForAll("zones") ZoneId ignored)
      throws HiveException {
    assertThat(call(new LogTime(), format(ISO, time), ignored.getId())).isEqualTo(time.toInstant());
    assertThat(call(new LogTime(), format(CLF, time)))
        .isEqualTo(time.toInstant().truncatedTo(SECONDS));
  }

  @Property(seed = "2")
  void epochCounts(
      @ForAll @LongRange(min = 100_000_000_000L, max = 9_999_999_999_999L) long millis,
      @ForAll("zones") ZoneId zone)
      throws HiveException {
    Instant instant = Instant.ofEpochMilli(millis);
    String withPoint = instant.getEpochSecond() + format(".SSS", instant);

    assertThat(call(new LogTime(), withPoint, zone.getId())).isEqualTo(instant);
    assertThat(call(new LogTimeFormat(), String.valueOf(millis), ISO, zone.getId()))
        .isEqualTo(format(ISO, instant.atZone(zone)));
  }

  @Property(seed = "3")
  void gapsAndOverlaps(
      @ForAll("zones") ZoneId zone,
      @ForAll @IntRange(min = 1900, max = 2150) int year,
      @ForAll @IntRange(min = -7200, max = 7200) int seconds)
      throws HiveException {
    Instant newYear = LocalDate.of(year, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
    ZoneOffsetTransition change =
        zone.getRules().previousTransition(newYear.plusSeconds(seconds * 2000L));
    Assume.that(change != null);
    LocalDateTime reading = change.getDateTimeBefore().plusSeconds(seconds);
    Instant instant = change.getInstant().plusSeconds(seconds);

    assertThat(call(new LogTime(), format("yyyy-MM-dd HH:mm:ss", reading), zone.getId()))
        .isEqualTo(reading.atZone(zone).toInstant());
    assertThat(call(new LogTimeFormat(), instant.toString(), ISO, zone.getId()))
        .isEqualTo(format(ISO, instant.atZone(zone)));
  }

  @Property(seed = "4", tries = 2000)
  void patterns(
      @ForAll("times") OffsetDateTime time,
      @ForAll("patterns") String pattern,
      @ForAll("zones") ZoneId zone)
      throws HiveException {
    assertThat(call(new LogTimeFormat(), format(ISO, time), pattern))
        .isEqualTo(format(pattern, time.toZonedDateTime()));
    assertThat(call(new LogTimeFormat(), format(ISO, time), pattern, zone.getId()))
        .isEqualTo(format(pattern, time.atZoneSameInstant(zone)));
  }

  @Property(seed = "5", tries = 100)
  void noRowDependsOnTheOneBefore(@ForAll @Size(20) List<@From("times") OffsetDateTime> times)
      throws HiveException {
    LogTimeFormat function = new LogTimeFormat();
    ObjectInspector result = Calls.prepareForColumns(function, "");
    for (OffsetDateTime time : times) {
      for (OffsetDateTime near : List.of(time, time.withHour(3), time.withDayOfMonth(1))) {
        assertThat(Calls.evaluate(function, result, format(CLF, near)))
            .isEqualTo(format("yyyyMMddHHmmss", near));
        assertThat(Calls.evaluate(function, result, format(CLF, near) + "x")).isNull();
      }
    }
  }

  @Provide
  Arbitrary<OffsetDateTime> times() {
    Arbitrary<LocalDate> days =
        Arbitraries.oneOf(
            uniform(-719_162, 2_932_896).map(LocalDate::ofEpochDay),
            uniform(0, 30_000).map(LocalDate::ofEpochDay),
            uniform(475, 600).map(n -> LocalDate.of(4 * n, 3, 1).minusDays(1)));
    Arbitrary<Integer> nanos = Arbitraries.oneOf(Arbitraries.just(0), uniform(0, 999_999_999));
    Arbitrary<Integer> minutes = Arbitraries.oneOf(Arbitraries.just(0), uniform(-1080, 1080));
    return Combinators.combine(days, uniform(0, 86_399), nanos, minutes)
        .as(
            (day, second, nano, offset) ->
                day.atStartOfDay()
                    .plusSeconds(second)
                    .withNano(nano)
                    .atOffset(ZoneOffset.ofTotalSeconds(offset * 60)));
  }

  @Provide
  Arbitrary<ZoneId> zones() {
    return Arbitraries.of(
            "UTC",
            "+05:45",
            "Asia/Shanghai",
            "Asia/Kathmandu",
            "Europe/London",
            "America/New_York",
            "America/St_Johns",
            "America/Sao_Paulo",
            "Australia/Lord_Howe",
            "Pacific/Apia",
            "Africa/Monrovia")
        .map(ZoneId::of);
  }

  /** Mostly plain patterns, and some that only the JDK writes. */
  @Provide
  Arbitrary<String> patterns() {
    Arbitrary<String> plain =
        Arbitraries.of(
            "yyyy uuuu yy M MM MMM d dd E EEE H HH m mm s ss S SSS SSSSSSSSS Z ZZZ xx xxx XXX 'T' 'at' 年 yyyyMMddHHmmss"
                .split(" ", -1));
    Arbitrary<String> other =
        Arbitraries.of("y MMMM EEEE hh a D Q w X VV '' 'o''clock' '''a' [HH] ppH".split(" ", -1));
    Arbitrary<String> part = Arbitraries.oneOf(plain, plain, plain, plain, other);
    return Combinators.combine(
            part.list().ofMinSize(1).ofMaxSize(5), Arbitraries.of(" ", "-", ": "))
        .as((parts, separator) -> String.join(separator, parts));
  }

  private static Arbitrary<Integer> uniform(int min, int max) {
    return Arbitraries.integers().between(min, max).withDistribution(RandomDistribution.uniform());
  }

  private static String format(String pattern, TemporalAccessor time) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
  }
}
