package io.accesslog.udf;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableTimestampObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;

import io.accesslog.compat.TimestampCell;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampArgumentTest {
  private static final String PATTERN = "yyyy-MM-dd HH:mm:ss.SSSSSSSSS xxx";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-08T02:30:00Z",
        "2026-10-25T00:59:59.999999999Z",
        "1969-12-31T23:59:59.25Z",
        "9999-06-30T12:00:00Z"
      })
  void isTheSameInstantInAnyJvmZone(Instant instant) throws HiveException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
    try {
      LogTimeFormat function = new LogTimeFormat();
      ObjectInspector result =
          function.initialize(
              new ObjectInspector[] {
                writableTimestampObjectInspector,
                javaStringObjectInspector,
                javaStringObjectInspector
              });
      Object timestamp = new TimestampCell().set(instant.getEpochSecond(), instant.getNano());

      assertThat(Calls.evaluate(function, result, timestamp, PATTERN, "Europe/Paris"))
          .isEqualTo(
              DateTimeFormatter.ofPattern(PATTERN, Locale.US)
                  .format(instant.atZone(ZoneId.of("Europe/Paris"))));
    } finally {
      TimeZone.setDefault(before);
    }
  }
}
