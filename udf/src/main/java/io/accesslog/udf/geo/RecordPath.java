package io.accesslog.udf.geo;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** The way to one value in a record: map keys and list positions, joined by dots. */
public final class RecordPath {
  private final String text;
  private final List<String> steps;
  private final int[] positions;

  public RecordPath(String text) {
    this.text = text;
    this.steps = Arrays.asList(text.split("\\.", -1));
    if (steps.contains("")) {
      throw new IllegalArgumentException(
          "expected keys joined by dots, such as country.iso_code, but got '" + text + "'");
    }
    this.positions = steps.stream().mapToInt(RecordPath::position).toArray();
  }

  /** The value as UTF-8 text, or null if the record has none there. */
  byte @Nullable [] select(@Nullable Object record) throws HiveException {
    Object value = record;
    for (int i = 0; i < positions.length; i++) {
      value = child(value, steps.get(i), positions[i]);
    }
    if (value instanceof Map || value instanceof List) {
      String next = value instanceof Map ? "key" : "position";
      throw new HiveException(
          "ip_lookup's path '" + text + "' leads to several values: add a dot and a " + next);
    }
    if (value instanceof byte[]) {
      value = StringUtils.byteToHexString((byte[]) value);
    }
    return value == null ? null : value.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static @Nullable Object child(@Nullable Object parent, String key, int position) {
    if (parent instanceof List) {
      List<?> list = (List<?>) parent;
      return position < list.size() ? list.get(position) : null;
    }
    return parent instanceof Map ? ((Map<?, ?>) parent).get(key) : null;
  }

  private static int position(String step) {
    return step.matches("[0-9]{1,9}") ? Integer.parseInt(step) : Integer.MAX_VALUE;
  }
}
