package io.accesslog.serde;

import io.accesslog.core.field.QueryParams;
import io.accesslog.core.read.ColumnReader;
import io.accesslog.core.read.RowReader;
import io.accesslog.core.schema.ColumnType;
import io.accesslog.core.schema.ColumnType.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts one column of a {@link Row}. Its writables are reused from line to line. */
final class Cell {
  private final RowReader row;
  private final ColumnReader column;
  private final ColumnType type;

  /** The first holds a plain column's value; collections take as many as they need. */
  private final List<Holder> holders = new ArrayList<>();

  private final Holder first;
  private final List<@Nullable Object> list = new ArrayList<>();
  private final Map<Object, Object> map = new LinkedHashMap<>();

  // What the line with this serial gave. Storing a reference for each would cost a GC barrier.
  private long serial = -1;
  private boolean present;
  private Object writable = list;

  Cell(RowReader row, ColumnReader column) {
    this.row = row;
    this.column = column;
    type = column.type();
    first = holder(0);
  }

  /** Hive may ask for a column many times, but it is converted once. */
  @Nullable Object load() {
    if (serial != row.serial()) {
      Object loaded =
          type.isArray()
              ? loadArray()
              : type.kind() == Kind.MAP ? loadMap() : first.hold(column.load());
      serial = row.serial();
      present = loaded != null;
      if (loaded != null && loaded != writable) {
        writable = loaded;
      }
    }
    return present ? writable : null;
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
