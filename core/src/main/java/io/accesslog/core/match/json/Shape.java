package io.accesslog.core.match.json;

import io.accesslog.core.match.Cause;
import io.accesslog.core.match.layout.Layout;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A template's value that holds fields: one alone, or several and the text between. Immutable. */
final class Shape {
  final FieldSyntax[] fields;

  /** Whether the template has it in quotes. */
  final boolean quoted;

  /** Whether the template has it as the only element of an array. */
  final boolean inArray;

  /** What cuts it into its fields; null for one alone, and for an address that may have a port. */
  final @Nullable Layout layout;

  /** Where the layout's matcher has each field. */
  final int[] layoutSlots;

  final Cause misfit;

  /** Its place among the template's shapes. */
  final int index;

  Shape(
      List<FieldSyntax> fields,
      boolean quoted,
      boolean inArray,
      @Nullable Layout layout,
      int index) {
    this.fields = fields.toArray(new FieldSyntax[0]);
    this.quoted = quoted;
    this.inArray = inArray;
    this.layout = layout;
    this.index = index;
    String names = fields.stream().map(f -> f.field.name()).collect(Collectors.joining(" and "));
    misfit = new Cause(names + ": expected a value in the template's form");
    layoutSlots =
        fields.stream().mapToInt(f -> layout == null ? 0 : layout.slotOf(f.field)).toArray();
  }

  boolean isOneField() {
    return layout == null && fields.length == 1;
  }
}
