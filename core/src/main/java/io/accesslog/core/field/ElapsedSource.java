package io.accesslog.core.field;

import io.accesslog.core.format.Field;
import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Numbers;
import io.accesslog.core.time.LoggedTime;
import org.jspecify.annotations.Nullable;

/** {@code request_time} for a log that has only when a request began and when it ended. */
final class ElapsedSource extends Source {
  private static final long SECOND = 1_000_000_000L;

  private final Source start;
  private final Source end;

  private ElapsedSource(Source start, Source end) {
    super(Field.standard("request_time"));
    this.start = start;
    this.end = end;
  }

  /** Null unless both are whole times. */
  static @Nullable Source between(@Nullable Source start, @Nullable Source end) {
    return start != null && end != null && start.timeParts() != 0 && end.timeParts() != 0
        ? new ElapsedSource(start, end)
        : null;
  }

  @Override
  public boolean read(MatchedLine line, Value out) {
    LoggedTime from = start.time(line);
    LoggedTime to = end.time(line);
    if (from == null || to == null) {
      return false;
    }
    long seconds = to.epochSecond(line.work.zone) - from.epochSecond(line.work.zone);
    long nanos = seconds * SECOND + to.nanos() - from.nanos();
    // An end that is not known may be logged as 1970.
    if (seconds < 0 || seconds > Integer.MAX_VALUE || nanos < 0) {
      return false;
    }
    ByteSink text = line.work.scratch;
    int mark = text.length();
    Numbers.appendSeconds(nanos, text);
    return out.setAppended(text, mark, true);
  }
}
