package io.accesslog.benchmarks.rivals;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The tutorial's way to yyyyMMddHHmmss on the logged clock: two {@code SimpleDateFormat}s. */
@SuppressWarnings({"deprecation", "JavaUtilDate"}) // The old APIs are what is measured.
public final class TutorialTimeFormat extends UDF {
  private final transient SimpleDateFormat logged =
      new SimpleDateFormat("dd/MMM/yyyy:HH:mm:ss", Locale.ENGLISH);
  private final transient SimpleDateFormat compact =
      new SimpleDateFormat("yyyyMMddHHmmss", Locale.ENGLISH);

  public @Nullable Text evaluate(@Nullable Text time) {
    if (time == null) {
      return null;
    }
    try {
      return new Text(compact.format(logged.parse(time.toString())));
    } catch (ParseException e) {
      return null;
    }
  }
}
