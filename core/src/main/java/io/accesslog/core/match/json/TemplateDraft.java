package io.accesslog.core.match.json;

import io.accesslog.core.format.Field;
import io.accesslog.core.format.Trait;
import io.accesslog.core.text.Numbers;
import io.accesslog.core.text.Span;
import io.accesslog.core.time.LoggedTime;
import io.accesslog.core.time.TimeSyntax;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Makes a template from a JSON line's own keys, for a user to edit. It holds none of its values.
 */
public final class TemplateDraft {
  private static final int MAX_FIELDS = 200;
  private static final int MAX_KEY_LENGTH = 100;

  /** Deeper objects are one field each. */
  private static final int MAX_DEPTH = 4;

  private static final List<String> TIMES = Arrays.asList("time_iso8601", "time_local");

  /** Columns that mean something else. */
  private static final List<String> RESERVED =
      Arrays.asList(
          "event_time", "event_date", "extra_fields", "parse_error", "bad_line", "raw_line");

  private final JsonCursor cursor = new JsonCursor(true);
  private final Set<String> names = new HashSet<>(RESERVED);
  private boolean hasTime;

  private TemplateDraft() {}

  /** A value for {@code log.format} that reads the line, or null if it is no JSON object. */
  public static @Nullable String of(byte[] bytes, int start, int end) {
    TemplateDraft draft = new TemplateDraft();
    JsonCursor cursor = draft.cursor;
    cursor.reset(bytes, end);
    int open = cursor.space(start);
    int after = cursor.at(open) == '{' ? cursor.value(open, 0) : JsonCursor.FAILED;
    return after == JsonCursor.FAILED || cursor.space(after) < end
        ? null
        : draft.object(open, "", 1);
  }

  /** Null if it would have no field. */
  private @Nullable String object(int open, String prefix, int depth) {
    StringJoiner members = new StringJoiner(",", "{", "}").setEmptyValue("");
    Set<String> keys = new HashSet<>();
    int position = cursor.space(open + 1);
    while (cursor.at(position) == '"' && names.size() < MAX_FIELDS) {
      int start = cursor.space(cursor.key(position));
      String key =
          new String(
              cursor.bytes, position + 1, cursor.keyEnd - position - 1, StandardCharsets.UTF_8);
      int end = cursor.value(start, depth);
      // Others would be read as variables or escapes, or could act on a terminal.
      if (key.length() <= MAX_KEY_LENGTH && key.matches("[^$\\\\\\p{C}]*") && keys.add(key)) {
        String name = prefix + snakeCase(key);
        String value =
            cursor.at(start) == '{' && depth < MAX_DEPTH
                ? object(start, name + "_", depth + 1)
                : field(name, start, end);
        if (value != null) {
          members.add('"' + key + "\":" + value);
        }
      }
      position = cursor.space(end);
      position = cursor.at(position) == ',' ? cursor.space(position + 1) : position;
    }
    return members.length() == 0 ? null : members.toString();
  }

  private String field(String name, int start, int end) {
    int first = cursor.at(start);
    int quote = first == '"' ? 1 : 0;
    for (String time : TIMES) {
      if (!hasTime && isTime(Field.standard(time), start + quote, end - quote)) {
        name = time;
      }
    }
    if (first != 'n' && !suits(Field.standard(name), start + quote, end - quote)) {
      name += "_text";
    }
    hasTime |= Field.standard(name).time() != null;
    String unique = name;
    for (int n = 2; !names.add(unique); n++) {
      unique = name + "_" + n;
    }
    return "\"[n".indexOf(first) >= 0 ? "\"$" + unique + '"' : "$" + unique;
  }

  /** Whether a value may be the variable that nginx has under its key's name. */
  private boolean suits(Field field, int start, int end) {
    if (start == end || Span.isDash(cursor.bytes, start, end)) {
      return true;
    }
    if (field.time() != null) {
      return isTime(field, start, end);
    }
    int numberEnd = Numbers.skip(cursor.bytes, start, end, !field.isWholeNumber());
    boolean listGoesOn = field.is(Trait.LIST) && ", ".indexOf(cursor.at(numberEnd)) >= 0;
    return !field.isNumber() || numberEnd == end || (numberEnd > start && listGoesOn);
  }

  private boolean isTime(Field field, int start, int end) {
    TimeSyntax syntax = field.time();
    return syntax != null && syntax.read(cursor.bytes, start, end, new LoggedTime()) == end;
  }

  private static String snakeCase(String key) {
    String name =
        key.replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    return name.matches("[a-z].*") ? name : name.isEmpty() ? "key" : "key_" + name;
  }
}
