package io.accesslog.serde;

import io.accesslog.core.schema.Column;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardStructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * Inspects a {@link Row}. It is settable, and equal to another with the same columns, since Hive
 * would otherwise convert every field of every row of a partition.
 */
final class RowInspector extends StandardStructObjectInspector {
  /** {@code lends} is for a vectorized scan alone: see {@link LendingInspector}. */
  RowInspector(List<Column> columns, boolean lends) {
    super(
        each(columns, Column::name),
        each(columns, column -> lends ? LendingInspector.of(inspector(column)) : inspector(column)),
        each(columns, Column::comment));
  }

  @Override
  public @Nullable Object getStructFieldData(@Nullable Object data, StructField field) {
    return data instanceof Row
        ? ((Row) data).get(field.getFieldID())
        : super.getStructFieldData(data, field);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof RowInspector
            && getTypeName().equals(((RowInspector) other).getTypeName()));
  }

  @Override
  public int hashCode() {
    return getTypeName().hashCode();
  }

  private static ObjectInspector inspector(Column column) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
        TypeInfoUtils.getTypeInfoFromTypeString(column.type()));
  }

  private static <T> List<T> each(List<Column> columns, Function<Column, T> part) {
    return columns.stream().map(part).collect(Collectors.toList());
  }
}
