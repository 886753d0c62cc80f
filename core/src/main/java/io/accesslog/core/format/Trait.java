package io.accesslog.core.format;

/** What is known of a field: the words of the vendors' files. */
public enum Trait {
  // Its natural type, if not STRING. The first three also say that a line must have a number there.
  INT,
  BIGINT,
  DOUBLE,
  BOOLEAN,
  TIMESTAMP,
  DATE,

  /** A number that a client chose: other text spoils the value, but not the line. */
  UNCHECKED,
  /** Nothing is known, as for a regex group: any type may be tried. */
  UNTYPED,

  // Durations in these units are converted to seconds.
  MILLIS,
  MICROS,
  NANOS,

  DASH_IS_ZERO,
  DASH_IS_TEXT,
  MINUS_ONE_IS_NULL,
  /** Logged as it came, whatever the format's escape rule. */
  UNESCAPED,

  /** Values joined by commas, or by colons between spaces. */
  LIST,
  SPLIT_AT_SPACES,
  SPLIT_AT_BARS,
  /** Query parameters. */
  MAP,

  /** Never holds a space. */
  WORD,
  /** Often holds spaces, even outside quotes. */
  SPACED,
  RARELY_SPACED,
  /** May hold spaces after an ident of {@code -}. Apache writes an empty one as two quotes. */
  USER,
  REQUEST_LINE,

  /** Its quotes or brackets may lack. */
  MAYBE_ENCLOSED,
  /** Left out, with its braces, when not configured. */
  OPTIONAL,

  // How a field's start is found when it follows another with no separator.
  PORT,
  PATH,
  QUERY_MARK,
  QUERY,
  /** A query with its question mark, or nothing. */
  MARKED_QUERY,

  /** Keeps its name when the format has the same field twice. */
  PREFERRED;

  @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
  long bit() {
    return 1L << ordinal();
  }
}
