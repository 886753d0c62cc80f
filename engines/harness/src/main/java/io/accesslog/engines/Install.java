package io.accesslog.engines;

/** How the jar reaches an engine. */
public enum Install {
  /** ADD JAR in a running session. */
  ADD_JAR("add-jar"),
  /** There from the start: Hive's aux path, or Spark's {@code --jars}. */
  CLASS_PATH("class-path");

  private final String label;

  Install(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
