package io.accesslog.core.match.regex;

/** A valid regex uses something that is left to {@code java.util.regex}. */
final class UnsupportedRegexException extends Exception {
  private static final long serialVersionUID = 1;

  UnsupportedRegexException(String what) {
    super(what, null, false, false);
  }
}
