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
final class LazyColumn {
  private final RowReader row;
  private final ColumnReader column;
  private final ColumnType type;

  /** The first holds a plain column's value; collections take as many as they need. */
  private final List<WritableSetter> setters = new ArrayList<>();

  private final WritableSetter first;
  private final List<@Nullable Object> list = new ArrayList<>();
  private final Map<Object, Object> map = new LinkedHashMap<>();

  // What the line with this serial gave. Storing a reference for each would cost a GC barrier.
  private long serial = -1;
  private boolean present;
  private Object writable = list;

  LazyColumn(RowReader row, ColumnReader column) {
    this.row = row;
    this.column = column;
    type = column.type();
    first = setter(0);
  }

  /** Hive may ask for a column many times, but it is converted once. */
  @Nullable Object load() {
    if (serial != row.serial()) {
      Object loaded =
          type.isArray()
              ? loadArray()
              : type.kind() == Kind.MAP ? loadMap() : first.setOrNull(column.load());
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
      list.add(setter(list.size()).setOrNull(column.element()));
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
      map.put(setter(i).set(params.name()), setter(i + 1).set(params.value()));
    }
    return map;
  }

  private WritableSetter setter(int index) {
    if (index == setters.size()) {
      setters.add(new WritableSetter(type));
    }
    return setters.get(index);
  }
}
