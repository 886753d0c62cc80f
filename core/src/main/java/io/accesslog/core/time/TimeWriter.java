package io.accesslog.core.time;

import io.accesslog.core.text.ByteSink;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes times by a java.time pattern, in English. The JDK defines what it means, and writes
 * whatever {@link PlainTimeWriter} does not. For one thread.
 */
public final class TimeWriter {
  private final DateTimeFormatter formatter;
  private final @Nullable PlainTimeWriter plain;

  public TimeWriter(String pattern) {
    try {
      formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
      // Some patterns compile, but have no room for their values.
      formatter.formatTo(
          Instant.parse("2000-12-27T23:59:59.999999999Z").atZone(ZoneOffset.UTC),
          new StringBuilder());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException(
          "'"
              + pattern
              + "' is not a java.time pattern such as yyyy-MM-dd HH:mm: "
              + e.getMessage(),
          e);
    }
    plain = PlainTimeWriter.compile(pattern);
  }

  /** Writes the time in the zone, or on its logged clock. Returns false if it does not fit. */
  public boolean append(LoggedTime time, @Nullable ZoneClock zone, ByteSink out) {
    long instant = time.epochSecond(ZoneClock.UTC);
    int offset = zone == null ? time.offsetSeconds(ZoneClock.UTC) : zone.offsetAtInstant(instant);
    return (plain != null && plain.append(instant + offset, time.nanos(), offset, out))
        || appendByJdk(
            Instant.ofEpochSecond(instant, time.nanos()),
            zone == null ? ZoneOffset.ofTotalSeconds(offset) : zone.id,
            out);
  }

  private boolean appendByJdk(Instant instant, ZoneId zone, ByteSink out) {
    try {
      byte[] text = formatter.format(instant.atZone(zone)).getBytes(StandardCharsets.UTF_8);
      out.append(text, 0, text.length);
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }
}
