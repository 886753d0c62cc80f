package io.accesslog.core.match;

/** How much of a line a pattern takes. */
public enum Match {
  NONE,
  /** The format ends before the line does. */
  WITH_TAIL,
  WHOLE
}
