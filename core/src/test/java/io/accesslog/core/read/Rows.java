package io.accesslog.core.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.accesslog.core.field.QueryParams;
import io.accesslog.core.field.Value;
import io.accesslog.core.schema.ColumnType;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.text.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Spells out a reader's current row, with one character for each byte. */
final class Rows {
  private Rows() {}

  static Map<String, String> current(Schema schema, RowReader reader) {
    Map<String, String> row = new LinkedHashMap<>();
    for (int i = 0; i < schema.columns().size(); i++) {
      row.put(schema.columns().get(i).name(), spell(reader, reader.column(i), reader.span(i)));
    }
    return row;
  }

  private static String spell(RowReader reader, ColumnReader column, long span) {
    if (column.type().isArray()) {
      List<String> elements = new ArrayList<>();
      for (boolean open = column.openArray(); open && column.nextElement(); ) {
        elements.add(spell(column.type(), column.element()));
      }
      return elements.toString();
    }
    if (column.type().kind() == ColumnType.Kind.MAP) {
      StringBuilder entries = new StringBuilder();
      for (QueryParams params = column.loadMap(); params != null && params.next(); ) {
        entries.append(text(params.name())).append('=').append(text(params.value())).append(' ');
      }
      return entries.toString();
    }
    String value = spell(column.type(), column.load());

    String shortcut =
        Span.isPlain(span)
            ? new String(
                reader.bytes(), Span.start(span), Span.end(span) - Span.start(span), ISO_8859_1)
            : Span.isMissing(span) ? null : value;
    if (!Objects.equals(shortcut, value)) {
      throw new AssertionError("The shortcut gave " + shortcut + " for " + value);
    }
    return value;
  }

  private static String spell(ColumnType type, Value value) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case STRING, BINARY -> text(value);
      case DOUBLE -> String.valueOf(value.real());
      case TIMESTAMP -> value.whole() + "." + value.nanos();
      default -> String.valueOf(value.whole());
    };
  }

  private static String text(Value value) {
    return new String(value.bytes(), value.start(), value.length(), ISO_8859_1);
  }
}
