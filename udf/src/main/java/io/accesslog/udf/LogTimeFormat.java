package io.accesslog.udf;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.time.TimeWriter;
import io.accesslog.core.time.ZoneClock;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Setting;
import io.accesslog.udf.call.TimeArgument;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** A TIMESTAMP or a logged time, written by a pattern. */
@Description(
    name = "log_time_format",
    value = "_FUNC_(s[, pattern[, zone]]) - A TIMESTAMP or a logged time, written by a pattern",
    extended =
        "pattern is java.time's, in English, and yyyyMMddHHmmss by default. The result shows\n"
            + "the logged clock, unless a zone is named. A TIMESTAMP is shown in UTC,\n"
            + "and text without an offset counts as UTC. Text is CLF, ISO 8601 or an epoch count.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('31/Aug/2015:15:06:14 +0800');\n"
            + "  20150831150614\n"
            + "  > SELECT _FUNC_('31/Aug/2015:15:06:14 +0800', 'yyyy-MM-dd HH:mm', 'America/New_York');\n"
            + "  2015-08-31 03:06")
@VectorizedExpressions({
  LogTimeFormat.VectorLogTimeFormat.class,
  LogTimeFormat.VectorLogTimeFormatPattern.class,
  LogTimeFormat.VectorLogTimeFormatZone.class
})
public final class LogTimeFormat extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    TimeArgument time = parameters.time("s");
    Setting<TimeWriter> pattern =
        parameters.optionalPattern("pattern", TimeWriter::new, "yyyyMMddHHmmss");
    Setting<ZoneClock> zone = parameters.optionalSetting("zone", ZoneClock::named);
    return result -> {
      ByteSink out = result.beginText();
      return pattern.get().append(time.get(), zone.isPresent() ? zone.get() : null, out)
          && result.endText();
    };
  }

  public static final class VectorLogTimeFormat extends VectorCall {
    public VectorLogTimeFormat() {
      this(UNSET, UNSET);
    }

    public VectorLogTimeFormat(int text, int output) {
      super(new LogTimeFormat(), text, output);
    }
  }

  public static final class VectorLogTimeFormatPattern extends VectorCall {
    public VectorLogTimeFormatPattern() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorLogTimeFormatPattern(int text, Object pattern, int output) {
      super(new LogTimeFormat(), text, output, pattern);
    }
  }

  public static final class VectorLogTimeFormatZone extends VectorCall {
    public VectorLogTimeFormatZone() {
      this(UNSET, UNSET, UNSET, UNSET);
    }

    public VectorLogTimeFormatZone(int text, Object pattern, Object zone, int output) {
      super(new LogTimeFormat(), text, output, pattern, zone);
    }
  }
}
