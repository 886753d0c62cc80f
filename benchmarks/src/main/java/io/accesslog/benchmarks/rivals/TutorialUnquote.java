package io.accesslog.benchmarks.rivals;

import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The tutorial's way to drop quotes: through {@code String.replace}. */
@SuppressWarnings("deprecation") // The old UDF base class is part of what is measured.
public final class TutorialUnquote extends UDF {
  public @Nullable Text evaluate(@Nullable Text value) {
    return value == null ? null : new Text(value.toString().replace("\"", ""));
  }
}
