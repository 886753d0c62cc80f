package io.accesslog.core.scan;

/** How a line fits a format. */
public enum Fit {
  NONE,
  /** The format ends before the line does. */
  WITH_TAIL,
  WHOLE
}
