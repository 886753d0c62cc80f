package io.accesslog.cli.hive;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the text of a result's cell stands for. */
public enum CellKind {
  TEXT,
  NUMBER,
  /** A BOOLEAN, ARRAY, MAP or STRUCT. */
  JSON;

  static CellKind of(String hiveType) {
    int end = 0;
    while (end < hiveType.length() && Character.isLetter(hiveType.charAt(end))) {
      end++;
    }
    return switch (hiveType.substring(0, end)) {
      case "tinyint", "smallint", "int", "bigint", "float", "double", "decimal" -> NUMBER;
      case "boolean", "array", "map", "struct", "uniontype" -> JSON;
      default -> TEXT;
    };
  }

  /** JSON has no number for NaN and the infinities, so they are strings. */
  public void write(@Nullable String cell, JsonGenerator json) throws IOException {
    if (cell == null) {
      json.writeNull();
    } else if (this == JSON
        || (this == NUMBER && !cell.equals("NaN") && !cell.endsWith("Infinity"))) {
      json.writeRawValue(cell);
    } else {
      json.writeString(cell);
    }
  }
}
