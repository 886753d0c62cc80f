package io.accesslog.core.match.json;

import static io.accesslog.core.match.json.JsonCursor.FAILED;

import io.accesslog.core.match.Cause;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.Match;
import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Escape;
import io.accesslog.core.text.Span;
import io.accesslog.core.time.LoggedTime;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a template's fields by their keys, in one pass that also checks that the line is JSON.
 *
 * <p>It expects the key that last came after the one before, which three words confirm. A wrong
 * guess costs a look-up and changes no result.
 */
final class KeyMatcher implements LineMatcher {
  private static final Cause NO_KEYS =
      new Cause("line: expected a JSON object with one of the format's keys");
  private static final int NO_FAST_PATH = -2;

  private final Key root;
  private final Charset charset;
  private final long[] spans;
  private final int[] fallbacks;
  private final JsonCursor cursor;
  private final ValueReader values;
  private final LineTimes times;
  private final ByteSink unescapedKey = new ByteSink();

  /** At twice a key's id, the key to expect after it; just above, the first inside it. */
  private final Key[] expected;

  /** By a key's id, the {@link #serial} of the last line that had it. */
  private final long[] seenIn;

  private long serial;
  private int recordKeys;
  private int formatKeys;

  KeyMatcher(Template template, TimeGroups groups, Escape escape, Charset charset, long[] spans) {
    this.charset = charset;
    this.spans = spans;
    root = template.root;
    fallbacks = template.fallbacks.stream().mapToInt(Integer::intValue).toArray();
    cursor = new JsonCursor(escape == Escape.DEFAULT || escape == Escape.TOMCAT);
    values = new ValueReader(template, cursor, spans);
    times = new LineTimes(groups, template.isPreset, spans);
    seenIn = new long[template.keyCount];
    expected = new Key[2 * template.keyCount];
    // No line has a bare quote as a key's name.
    Arrays.fill(expected, new Key(0, new byte[] {'"'}, ""));
  }

  @Override
  public Match match(byte[] bytes, int start, int end) {
    int position = walk(bytes, start, end);
    if (position != FAILED && cursor.space(position) < end) {
      position = cursor.unexpected(JsonCursor.GOES_ON, position);
    }
    return position != FAILED && finish(bytes, start) ? Match.WHOLE : Match.NONE;
  }

  @Override
  public int matchToBreak(byte[] bytes, int start, int limit) {
    int end = walk(bytes, start, limit);
    boolean atBreak = end != FAILED && (cursor.at(end) == '\n' || cursor.at(end) == '\r');
    return atBreak && finish(bytes, start) ? end : -1;
  }

  @Override
  public long[] spans() {
    return spans;
  }

  @Override
  public @Nullable LoggedTime time(int slot) {
    return times.time(slot);
  }

  @Override
  public @Nullable LoggedTime eventTime() {
    return times.eventTime();
  }

  @Override
  public int tailStart() {
    return cursor.end;
  }

  @Override
  public Cause cause() {
    return cursor.cause;
  }

  @Override
  public int errorPosition() {
    return cursor.errorPosition;
  }

  /** After {@link Match#NONE}, whether the line is no JSON, rather than JSON that does not fit. */
  boolean brokeGrammar() {
    return cursor.brokeGrammar;
  }

  /** After a match, how many of the template's keys the line has, or 0 if any log might. */
  int tellingKeys() {
    return formatKeys > 0 ? recordKeys : 0;
  }

  private int walk(byte[] bytes, int start, int end) {
    cursor.reset(bytes, end);
    serial++;
    recordKeys = 0;
    formatKeys = 0;
    Arrays.fill(spans, Span.ABSENT);
    int position = cursor.space(start);
    return cursor.at(position) == '{'
        ? object(root, bytes, position, end, 1)
        : cursor.unexpected(JsonCursor.NO_OBJECT, position);
  }

  private boolean finish(byte[] bytes, int start) {
    if (recordKeys == 0) {
      cursor.fail(NO_KEYS, start);
      return false;
    }
    for (int i = 0; i < fallbacks.length; i += 2) {
      if (!ValueReader.hasValue(bytes, spans[fallbacks[i + 1]])) {
        spans[fallbacks[i + 1]] = spans[fallbacks[i]];
      }
    }
    FieldSyntax noTime = times.read(bytes);
    if (noTime != null) {
      cursor.fail(noTime.misfit, Span.start(spans[noTime.slot]));
    }
    return noTime == null;
  }

  /** {@code depth} counts this object, whose opening brace is at {@code position}. */
  private int object(Key object, byte[] bytes, int position, int end, int depth) {
    position = cursor.space(position + 1);
    if (cursor.at(position) == '}') {
      return position + 1;
    }
    int link = 2 * object.id + 1;
    while (true) {
      int keyStart = position;
      Key key = expected[link];
      if (key.isAt(bytes, position)) {
        position += key.textLength;
      } else {
        keyStart = cursor.space(position);
        if ((position = cursor.key(keyStart)) == FAILED) {
          return FAILED;
        }
        key = lookUp(object, keyStart + 1);
        if (key != null && key != expected[link]) {
          expected[link] = key;
        }
      }
      if (key == null) {
        position = otherValue(object, keyStart + 1, cursor.space(position), depth);
      } else if (seenIn[key.id] == serial && position <= end) {
        return cursor.fail(key.repeated, keyStart);
      } else {
        seenIn[key.id] = serial;
        link = 2 * key.id;
        position = value(key, bytes, position, end, depth);
      }
      if (position == FAILED) {
        return FAILED;
      }
      if (position >= end || bytes[position] != ',') {
        position = cursor.space(position);
        if (cursor.at(position) == '}') {
          return position + 1;
        }
        if (cursor.at(position) != ',') {
          return cursor.unexpected(JsonCursor.NO_COMMA, position);
        }
      }
      position++;
    }
  }

  private int value(Key key, byte[] bytes, int position, int end, int depth) {
    recordKeys += key.showsRecord;
    formatKeys += key.showsFormat;
    int after = position < end ? usualValue(key, bytes, position, end) : NO_FAST_PATH;
    return after != NO_FAST_PATH ? after : anyValue(key, position, depth);
  }

  /** The fast path: plain text and plain numbers. {@link #anyValue} would give the same values. */
  private int usualValue(Key key, byte[] bytes, int position, int end) {
    int first = bytes[position];
    int kind = key.kind;
    if (kind == Key.TEXT || (kind == Key.TIME && first == '"')) {
      int bracket = first == '[' && key.joinsStrings ? 1 : 0;
      int start = position + bracket + 1;
      int close = JsonCursor.plainEnd(bytes, start, end);
      if (close + 1 >= end
          || bytes[start - 1] != '"'
          || bytes[close] != '"'
          || (bracket == 1 && bytes[close + 1] != ']')) {
        return NO_FAST_PATH;
      }
      spans[key.slot] = Span.of(start, close, true);
      return close + 1 + bracket;
    }
    if (kind == Key.OTHER || kind == Key.OBJECT) {
      return NO_FAST_PATH;
    }
    int start = first == '"' ? position + 1 : position;
    int close = Bytes.skipDigits(bytes, start, end);
    if (close == start || close == end || (first == '0' && close > start + 1)) {
      return NO_FAST_PATH;
    }
    if (bytes[close] == '.' && kind != Key.WHOLE_NUMBER) {
      int point = close;
      close = Bytes.skipDigits(bytes, point + 1, end);
      if (close == point + 1 || close == end) {
        return NO_FAST_PATH;
      }
    }
    if (first == '"' ? bytes[close] != '"' : bytes[close] != ',' && bytes[close] != '}') {
      return NO_FAST_PATH;
    }
    spans[key.slot] = Span.of(start, close, 0L);
    return first == '"' ? close + 1 : close;
  }

  private int anyValue(Key key, int unspaced, int depth) {
    int position = cursor.space(unspaced);
    int first = cursor.at(position);
    if (first == '{' && key.kind == Key.OBJECT) {
      return object(key, cursor.bytes, position, cursor.end, depth + 1);
    }
    if (first == '[' && !key.elements.isEmpty()) {
      return array(key, position, depth + 1);
    }
    int after =
        position > unspaced && position < cursor.end
            ? usualValue(key, cursor.bytes, position, cursor.end)
            : NO_FAST_PATH;
    return after != NO_FAST_PATH ? after : values.read(key, position, depth);
  }

  /** An array whose elements the template lists one by one. */
  private int array(Key array, int position, int depth) {
    if (cursor.at(cursor.space(position + 1)) == ']') {
      return cursor.space(position + 1) + 1;
    }
    int index = 0;
    do {
      position =
          index < array.elements.size()
              ? value(array.elements.get(index++), cursor.bytes, position + 1, cursor.end, depth)
              : cursor.value(cursor.space(position + 1), depth);
      if (position == FAILED) {
        return FAILED;
      }
      position = cursor.space(position);
    } while (cursor.at(position) == ',');
    return cursor.at(position) == ']'
        ? position + 1
        : cursor.unexpected(JsonCursor.NO_COMMA, position);
  }

  /** The value of a key that the template lacks: passed over, unless it is a header on request. */
  private int otherValue(Key object, int nameStart, int position, int depth) {
    int nameEnd = cursor.keyEnd;
    Key header = object.looseMember(cursor.bytes, nameStart, nameEnd);
    if (header == null) {
      return cursor.value(position, depth);
    }
    // A client must not hide X-Real-Ip behind an X_Real_Ip, nor make its line a bad one.
    boolean isDouble =
        seenIn[header.id] == serial
            && Bytes.indexOf(cursor.bytes, nameStart + header.prefixLength, nameEnd, '_') < nameEnd;
    seenIn[header.id] = serial;
    return isDouble ? cursor.value(position, depth) : values.read(header, position, depth);
  }

  private @Nullable Key lookUp(Key object, int nameStart) {
    if (cursor.plain) {
      return object.member(cursor.bytes, nameStart, cursor.keyEnd);
    }
    unescapedKey.clear();
    Escape.JSON.undo(cursor.bytes, nameStart, cursor.keyEnd, charset, unescapedKey);
    return object.member(unescapedKey.array(), 0, unescapedKey.length());
  }
}
