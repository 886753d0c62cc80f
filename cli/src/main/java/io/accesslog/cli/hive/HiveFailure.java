package io.accesslog.cli.hive;

/** A statement that Hive refused or could not finish. The message is Hive's, in full. */
public final class HiveFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  HiveFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
