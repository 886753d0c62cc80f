package io.accesslog.serde;

import io.accesslog.core.scan.Span;
import io.accesslog.core.table.ColumnReader;
import io.accesslog.core.table.ColumnType;
import io.accesslog.core.table.ColumnType.Kind;
import io.accesslog.core.table.QueryParams;
import io.accesslog.core.table.RowReader;
import io.accesslog.core.table.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** One column of a {@link Row}. Its writables are reused from line to line. */
final class Cell {
  private final RowReader row;
  private final ColumnReader column;
  private final ColumnType type;
  private final boolean isString;
  private final Text text = new Text();

  /** The first holds a plain column's value; collections take as many as they need. */
  private final List<Holder> holders = new ArrayList<>();

  private final Holder first;
  private final List<@Nullable Object> list = new ArrayList<>();
  private final Map<Object, Object> map = new LinkedHashMap<>();

  // What the line with this serial gave. Storing a reference for each would cost a GC barrier.
  private long serial = -1;
  private boolean present;
  private Object writable = text;

  Cell(RowReader row, ColumnReader column) {
    this.row = row;
    this.column = column;
    type = column.type();
    isString = type.kind() == Kind.STRING && !type.isArray();
    first = holder(0);
  }

  @Nullable Object get(long lineSerial) {
    if (serial != lineSerial) {
      present = isString ? loadString() : loadOther();
      serial = lineSerial;
    }
    return present ? writable : null;
  }

  private boolean loadString() {
    long span = column.plainSpan();
    if (Span.isPlain(span)) {
      text.set(row.bytes(), Span.start(span), Span.end(span) - Span.start(span));
      return true;
    }
    Value value = span == ColumnReader.NULL ? null : column.load();
    if (value != null) {
      text.set(value.bytes(), value.start(), value.length());
    }
    return value != null;
  }

  private boolean loadOther() {
    Object loaded =
        type.isArray()
            ? loadArray()
            : type.kind() == Kind.MAP ? loadMap() : first.hold(column.load());
    if (loaded != null && loaded != writable) {
      writable = loaded;
    }
    return loaded != null;
  }

  private @Nullable Object loadArray() {
    if (!column.openArray()) {
      return null;
    }
    list.clear();
    while (column.nextElement()) {
      list.add(holder(list.size()).hold(column.element()));
    }
    return list;
  }

  private @Nullable Object loadMap() {
    QueryParams params = column.loadMap();
    if (params == null) {
      return null;
    }
    map.clear();
    for (int i = 0; params.next(); i += 2) {
      map.put(holder(i).set(params.name()), holder(i + 1).set(params.value()));
    }
    return map;
  }

  private Holder holder(int index) {
    if (index == holders.size()) {
      holders.add(new Holder(type));
    }
    return holders.get(index);
  }
}
