package io.accesslog.core.schema;

/** A table's column. Immutable. */
public final class Column {
  private final String name;
  private final String type;
  private final String comment;

  public Column(String name, String type, String comment) {
    this.name = name;
    this.type = type;
    this.comment = comment;
  }

  public String name() {
    return name;
  }

  /** Hive's name for the type, such as {@code bigint} or {@code array<string>}. */
  public String type() {
    return type;
  }

  public String comment() {
    return comment;
  }
}
