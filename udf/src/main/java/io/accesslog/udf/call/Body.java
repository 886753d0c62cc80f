package io.accesslog.udf.call;

import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A function's logic. It runs once for each row whose arguments are all usable. */
@FunctionalInterface
public interface Body {
  /** Sets the result and returns true, or returns false for NULL. */
  boolean evaluate(Result result) throws HiveException;
}
