package io.accesslog.core.table;

/** What a line is. Blank and comment lines are not records. */
public enum Verdict {
  GOOD,
  BAD,
  BLANK,
  COMMENT
}
