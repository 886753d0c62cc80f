package io.accesslog.core.match;

import io.accesslog.core.format.Field;
import io.accesslog.core.text.Escape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way to find fields in lines, compiled: a layout, a JSON template or a regex. Immutable. */
public interface LinePattern {
  List<Field> fields();

  /** Where {@link LineMatcher#spans} has this field. */
  int slotOf(Field field);

  Escape escapeOf(Field field);

  /** The {@code TimeSyntax} parts of the time that this field is, or is a piece of. */
  int timePartsOf(Field field);

  /** The parts of the event's time: none if the lines have no date. */
  int eventParts();

  /** What gives this field's value from a span that is not plain, if its escape rule cannot. */
  default @Nullable Rewriter rewriterOf(Field field) {
    return null;
  }

  /** This pattern with those of the named fields that it offers on request. */
  default LinePattern withFields(List<String> names) {
    return this;
  }

  /** Whether a space at a line's end may stand before an empty last field. */
  default boolean mayEndInEmptyField() {
    return true;
  }

  /** Whether the lines under this {@code #Fields} header may be read. */
  boolean agreesWith(String fieldsHeader);

  LineMatcher newMatcher();
}
