package io.accesslog.core.table;

/** A line or value that cannot be read, in a table with nowhere to say so. Quotes no log data. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnreadableException(String message) {
    super(message);
  }

  /** The same failure, with the place of its line. */
  public UnreadableException at(String file, long offset) {
    return new UnreadableException(
        getMessage() + " The line starts at byte " + offset + " of " + file + ".");
  }
}
