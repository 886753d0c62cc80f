package io.accesslog.udf;

import io.accesslog.core.time.LoggedTime;
import io.accesslog.core.time.TimeReader;
import io.accesslog.core.time.ZoneClock;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Result;
import io.accesslog.udf.call.Setting;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** A logged time as the instant that {@code event_time} would be. */
@Description(
    name = "log_time",
    value = "_FUNC_(s[, zone]) - CLF, ISO 8601 or epoch text as a TIMESTAMP",
    extended =
        "zone is for text without an offset, and UTC by default.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('31/Aug/2015:15:06:14 +0800');\n"
            + "  2015-08-31 07:06:14\n"
            + "  > SELECT _FUNC_('2015-08-31 15:06:14.25', 'Europe/Paris');\n"
            + "  2015-08-31 13:06:14.25")
@VectorizedExpressions({LogTime.VectorLogTime.class, LogTime.VectorLogTimeZone.class})
public final class LogTime extends LogFunction {
  @Override
  protected Result.Type resultType() {
    return Result.Type.TIMESTAMP;
  }

  @Override
  protected Body define(Parameters parameters) {
    TextArgument text = parameters.text("s");
    Setting<ZoneClock> zone = parameters.optionalSetting("zone", ZoneClock::named, "UTC");
    LoggedTime time = new LoggedTime();
    return result ->
        TimeReader.readAny(text.bytes(), text.start(), text.end(), time)
            && result.setTimestamp(time.epochSecond(zone.get()), time.nanos());
  }

  public static final class VectorLogTime extends VectorCall {
    public VectorLogTime() {
      this(UNSET, UNSET);
    }

    public VectorLogTime(int text, int output) {
      super(new LogTime(), text, output);
    }
  }

  public static final class VectorLogTimeZone extends VectorCall {
    public VectorLogTimeZone() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorLogTimeZone(int text, Object zone, int output) {
      super(new LogTime(), text, output, zone);
    }
  }
}
