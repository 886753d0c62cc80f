package io.accesslog.cli.query;

/** The choices of {@code sql --output}. */
public enum OutputFormat {
  TABLE,
  TSV,
  CSV,
  JSON,
  VERTICAL
}
