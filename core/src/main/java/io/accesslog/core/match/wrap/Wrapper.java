package io.accesslog.core.match.wrap;

import io.accesslog.core.text.Slice;

/** What a shipper or a container runtime puts around a log line. Not thread-safe. */
interface Wrapper {
  /** Narrows the line to the message inside, or leaves it as it is if the wrapper is absent. */
  Found unwrap(Slice line);

  /** Whether it takes only bytes from the line's start, so that the end need not be known. */
  default boolean isPrefix() {
    return true;
  }

  enum Found {
    ABSENT,
    /** The log's own line could look so too. */
    PERHAPS,
    SURELY,
    /** The runtime cut the line, and this is a piece of it. */
    PIECE,
    /** It starts as the wrapper, but does not go on so. */
    DAMAGED
  }
}
