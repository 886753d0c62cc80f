package io.accesslog.core.read;

/**
 * A line or value that cannot be read, in a table with nowhere to say so. Quotes no log data. Pass
 * on only its message: the driver of a Spark job cannot load this class.
 */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnreadableException(String message) {
    super(message);
  }
}
