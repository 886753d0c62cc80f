package io.accesslog.core.table;

import io.accesslog.core.format.Escape;
import io.accesslog.core.format.Field;
import io.accesslog.core.format.SpecException;
import io.accesslog.core.format.Trait;
import io.accesslog.core.time.TimeSyntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's columns, each bound to a field and checked against its type. Immutable. */
public final class Schema {
  final TableSpec spec;
  final ColumnType[] types;

  /** By column and then by format. Null where a format lacks the field. */
  final List<@Nullable Source[]> sources = new ArrayList<>();

  private final List<Column> columns = new ArrayList<>();

  private Schema(TableSpec spec, List<Column> declared, @Nullable TableSpec table) {
    this.spec = spec;
    List<String> fields = fieldNames(declared, table);
    if (spec.regex != null) {
      bindGroups(spec.regex, fields, table);
    } else {
      bindFields(fields, table);
    }
    types = new ColumnType[declared.size()];
    for (int i = 0; i < types.length; i++) {
      Column column = declared.get(i);
      types[i] = new ColumnType(column.type());
      checkType(column.name(), types[i], sources.get(i));
      Source first = Sources.first(sources.get(i));
      boolean describe = column.comment().isEmpty();
      columns.add(
          describe && first != null
              ? new Column(column.name(), column.type(), first.field.comment())
              : column);
    }
  }

  /** With no columns declared, the natural ones. Throws {@link SpecException} for a wrong one. */
  public static Schema of(TableSpec spec, List<Column> declared) {
    return new Schema(spec, declared.isEmpty() ? spec.naturalColumns() : declared, null);
  }

  /** A table's columns in one of its partitions: a field that only the table has is NULL. */
  public static Schema ofPartition(TableSpec partition, TableSpec table, List<Column> declared) {
    return new Schema(partition, declared.isEmpty() ? table.naturalColumns() : declared, table);
  }

  /** The columns, with the field's comment for any that was declared without one. */
  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  public ColumnType type(int column) {
    return types[column];
  }

  public RowReader newReader() {
    return new RowReader(this);
  }

  private List<String> fieldNames(List<Column> declared, @Nullable TableSpec table) {
    List<String> mapped = new ArrayList<>(spec.columnFields);
    if (table != null && table.columnFields.size() > mapped.size()) {
      // These columns were added after the partition was made.
      mapped.addAll(table.columnFields.subList(mapped.size(), table.columnFields.size()));
    }
    if (mapped.size() > declared.size() && table == null) {
      throw new SpecException(
          "log.columns names "
              + mapped.size()
              + " fields, but the table has "
              + declared.size()
              + " columns.");
    }
    List<String> names = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      boolean byName = i >= mapped.size() || mapped.get(i).isEmpty();
      names.add(byName ? declared.get(i).name().toLowerCase(Locale.ROOT) : mapped.get(i));
    }
    return names;
  }

  private void bindFields(List<String> fields, @Nullable TableSpec table) {
    Sources offered = new Sources(spec.layouts, spec.skipsSyslog);
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i);
      boolean known =
          offered.has(name)
              || (table != null && new Sources(table.layouts, table.skipsSyslog).has(name));
      if (!known) {
        throw offered.unknown(
            i < spec.columnFields.size() ? "field in log.columns" : "column", name);
      }
      sources.add(offered.find(name));
    }
  }

  private void bindGroups(Pattern regex, List<String> names, @Nullable TableSpec table) {
    int expected = regex.matcher("").groupCount();
    Escape escape = spec.escape != null ? spec.escape : Escape.DEFAULT;
    int groups = 0;
    for (String name : names) {
      Source source = Sources.report(name);
      if (source == null) {
        Field field = Field.of(name, "Group " + (groups + 1) + " of input.regex", Trait.UNTYPED);
        source =
            groups < expected ? new LoggedSource(field, groups, escape, TimeSyntax.INSTANT) : null;
        groups++;
      }
      @Nullable Source[] only = new Source[1];
      only[0] = source;
      sources.add(only);
    }
    boolean widenedSince =
        table != null && groups > expected && !regex.pattern().equals(String.valueOf(table.regex));
    if (groups != expected && !widenedSince) {
      throw new SpecException(
          "input.regex has "
              + expected
              + " groups, but the table has "
              + groups
              + " columns for them.");
    }
  }

  private static void checkType(String column, ColumnType type, @Nullable Source[] sources) {
    for (Source source : sources) {
      if (source != null && !type.suits(source)) {
        throw new SpecException(
            "Column '"
                + column
                + "' cannot be "
                + type.sql()
                + ": declare it as "
                + ColumnType.choices(source)
                + ".");
      }
    }
  }
}
