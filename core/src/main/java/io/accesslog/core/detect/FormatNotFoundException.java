package io.accesslog.core.detect;

import org.jspecify.annotations.Nullable;

/** Why no table can be made for some files. The message is written for the user. */
public final class FormatNotFoundException extends Exception {
  private static final long serialVersionUID = 1;

  private final @Nullable String template;

  FormatNotFoundException(String message, @Nullable String template) {
    super(message);
    this.template = template;
  }

  /** For JSON lines, a {@code log.format} made from their keys, for the user to edit. */
  public @Nullable String template() {
    return template;
  }
}
