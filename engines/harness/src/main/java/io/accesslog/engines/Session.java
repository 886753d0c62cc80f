package io.accesslog.engines;

import java.util.List;

/** One SQL session on some engine. */
public interface Session {
  Answer attempt(String sql);

  /** The rows of a statement that must succeed. */
  default List<String> run(String sql) {
    Answer answer = attempt(sql);
    if (answer.error() != null) {
      throw new IllegalStateException(sql + "\nfailed with " + answer.error());
    }
    return answer.rows();
  }
}
