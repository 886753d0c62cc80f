package io.accesslog.udf;

import io.accesslog.core.time.ZoneClock;
import java.time.DateTimeException;
import java.time.ZoneId;

/** A time zone that a query named. */
final class Zone {
  final ZoneId id;
  final ZoneClock clock;

  Zone(String name) {
    try {
      id = ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "expected a zone such as Asia/Shanghai, UTC or +08:00, but got '" + name + "'", e);
    }
    clock = new ZoneClock(id);
  }
}
