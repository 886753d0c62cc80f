package io.accesslog.core.match;

import io.accesslog.core.text.ByteSink;

/** Gives a field's value where its pattern's syntax needs more than an escape rule. Immutable. */
public interface Rewriter {
  /**
   * For a span that is not plain, empty or a dash, or for an element of one: appends the value, in
   * the log's charset and, if it is a duration, in seconds. Returns false, having appended nothing,
   * to leave the value to the field's escape rule and unit.
   */
  boolean rewrite(byte[] bytes, int start, int end, ByteSink out);
}
