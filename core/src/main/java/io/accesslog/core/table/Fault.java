package io.accesslog.core.table;

/** A {@code parse_error} in its two parts, so that lines can be grouped by the first. Immutable. */
public final class Fault {
  private final String cause;
  private final int position;

  Fault(String cause, int position) {
    this.cause = cause;
    this.position = position;
  }

  /** The field, and what was expected. */
  public String cause() {
    return cause;
  }

  /** The byte of the line, from 0. */
  public int position() {
    return position;
  }
}
