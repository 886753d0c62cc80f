package io.accesslog.engines;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement gave: rows, with a tab between cells, or an error. */
public record Answer(List<String> rows, @Nullable String error) implements Serializable {
  public static Answer of(List<String> rows) {
    return new Answer(List.copyOf(rows), null);
  }

  /** Keeps the message of every cause, since each engine wraps ours in several of its own. */
  public static Answer failed(Throwable failure) {
    List<String> messages = new ArrayList<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      messages.add(cause.toString());
    }
    return new Answer(List.of(), String.join("\nCaused by: ", messages));
  }
}
