package io.accesslog.batch;

import io.accesslog.core.read.LineKind;
import io.accesslog.core.read.RowReader;
import java.io.IOException;

/** Hears of each line that is bad, blank or a comment, has a tail, or lacks its line break. */
@FunctionalInterface
public interface LineListener {
  /**
   * {@code kind} is BAD exactly if {@link RowReader#isBad}. Both {@code row} and {@code lines} are
   * at that line, until this returns.
   */
  void onLine(LineKind kind, RowReader row, LineRange lines) throws IOException;
}
