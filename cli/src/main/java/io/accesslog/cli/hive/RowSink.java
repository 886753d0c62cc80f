package io.accesslog.cli.hive;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a statement's result as it is read. Cells are spelled as in {@link Result}. */
public interface RowSink {
  /** Comes before the rows, and only for a statement that has a result. */
  default void columns(List<String> names, List<CellKind> kinds) {}

  void row(List<@Nullable String> cells);
}
