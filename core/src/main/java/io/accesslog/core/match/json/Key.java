package io.accesslog.core.match.json;

import io.accesslog.core.match.Cause;
import io.accesslog.core.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in a template: the line's own object, a key or an array's element. {@link Template} fills
 * it in, after which it never changes.
 */
final class Key {
  // What its value mostly is, for the matcher's fast paths. Not an enum, whose switch is a load.
  static final int OTHER = 0;
  static final int TEXT = 1;
  static final int WHOLE_NUMBER = 2;
  static final int DECIMAL = 3;
  static final int TIME = 4;
  static final int OBJECT = 5;

  private static final int COMPARED_AS_WORDS = 3 * Long.BYTES;
  private static final Key[] NONE = {};

  final int id;
  final byte[] name;
  final Cause repeated;

  /** The name in quotes and its colon, as compact JSON has them. */
  private final byte[] text;

  final int textLength;
  private final long word0;
  private final long word1;
  private final long word2;
  private final long mask0;
  private final long mask1;
  private final long mask2;

  final List<Key> members = new ArrayList<>();
  final List<Key> elements = new ArrayList<>();
  Shape[] shapes = {};

  /** What a string here must start with, or the line is of another kind. */
  byte @Nullable [] requiredStart;

  /** Members that are asked for by a column's name, and so match any case and punctuation. */
  Key[] looseMembers = NONE;

  /** For a loose member, the length of what stands before the header's name. */
  int prefixLength;

  /** Whether a line that has this key is a record, and whether it is also of this very format. */
  int showsRecord;

  int showsFormat;

  int kind = OTHER;
  int slot;
  boolean joinsStrings;

  /** The members by hash, with gaps. */
  private @Nullable Key[] table = new Key[1];

  Key(int id, byte[] name, String shownName) {
    this.id = id;
    this.name = name;
    repeated = new Cause("line: expected the key \"" + shownName + "\" only once");
    textLength = name.length + 3;
    text = new byte[textLength];
    System.arraycopy(name, 0, text, 1, name.length);
    text[0] = '"';
    text[textLength - 2] = '"';
    text[textLength - 1] = ':';
    byte[] padded = Arrays.copyOf(text, COMPARED_AS_WORDS);
    // A name that JSON must escape is never its own text: no word has bits outside its mask.
    boolean literal = JsonCursor.plainEnd(name, 0, name.length) >= name.length;
    word0 = Bytes.word(padded, 0);
    word1 = Bytes.word(padded, 8);
    word2 = Bytes.word(padded, 16);
    mask0 = literal ? mask(textLength) : 0;
    mask1 = mask(textLength - 8);
    mask2 = mask(textLength - 16);
  }

  /**
   * Whether this key and its colon stand here. May say no if they do, and ignores the line's end.
   */
  boolean isAt(byte[] bytes, int position) {
    if (position > bytes.length - COMPARED_AS_WORDS) {
      return false;
    }
    long difference =
        ((Bytes.word(bytes, position) & mask0) ^ word0)
            | ((Bytes.word(bytes, position + 8) & mask1) ^ word1)
            | ((Bytes.word(bytes, position + 16) & mask2) ^ word2);
    return difference == 0
        && (textLength <= COMPARED_AS_WORDS
            || Bytes.startsWith(bytes, position, bytes.length, text));
  }

  /** The member with exactly this name. */
  @Nullable Key member(byte[] bytes, int start, int end) {
    for (int i = hash(bytes, start, end); ; i++) {
      Key member = table[i & (table.length - 1)];
      if (member == null
          || (member.name.length == end - start
              && Bytes.startsWith(bytes, start, end, member.name))) {
        return member;
      }
    }
  }

  /** The loose member that has this name in snake case. */
  @Nullable Key looseMember(byte[] bytes, int start, int end) {
    for (Key member : looseMembers) {
      int i = member.name.length == end - start ? start : -1;
      while (i >= 0 && i < end && inSnakeCase(bytes[i]) == inSnakeCase(member.name[i - start])) {
        i++;
      }
      if (i == end) {
        return member;
      }
    }
    return null;
  }

  /** Builds what the matcher looks at, once all members and shapes are known. */
  void finish() {
    table = new Key[Integer.highestOneBit(members.size() * 8 + 1)];
    for (Key member : members) {
      int i = hash(member.name, 0, member.name.length);
      while (table[i & (table.length - 1)] != null) {
        i++;
      }
      table[i & (table.length - 1)] = member;
    }
    if (kind == OTHER && requiredStart == null && shapes.length == 1 && shapes[0].isOneField()) {
      FieldSyntax only = shapes[0].fields[0];
      slot = only.slot;
      joinsStrings = only.joinsStrings;
      if (only.field.time() != null) {
        kind = TIME;
      } else if (only.isCheckedNumber) {
        kind = only.field.isWholeNumber() ? WHOLE_NUMBER : DECIMAL;
      } else if (!only.isEncoded) {
        kind = TEXT;
      }
    }
  }

  private static int inSnakeCase(int b) {
    return Bytes.isLetter(b) ? b | 0x20 : Bytes.isDigit(b) ? b : '_';
  }

  /** Of the length and the last eight bytes, since a vendor's keys often start alike. */
  private static int hash(byte[] bytes, int start, int end) {
    int from = Math.max(start, end - Long.BYTES);
    long tail = from < end ? Bytes.paddedWord(bytes, from) & mask(end - from) : 0;
    return (int) (((tail + (end - start)) * 0x9E3779B97F4A7C15L) >>> 44);
  }

  private static long mask(int length) {
    return length >= Long.BYTES ? -1 : length <= 0 ? 0 : (1L << (8 * length)) - 1;
  }
}
