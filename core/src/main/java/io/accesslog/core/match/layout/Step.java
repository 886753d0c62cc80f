package io.accesslog.core.match.layout;

import io.accesslog.core.format.Field;
import io.accesslog.core.format.Trait;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Escape;
import io.accesslog.core.text.Span;
import io.accesslog.core.time.StandardTime;
import io.accesslog.core.time.TimeSyntax;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One stretch of a line: an opening quote if any, a value, and the literal after it. Immutable. */
final class Step {
  /** How a value's end is found. */
  enum Kind {
    TEXT,
    WHOLE_NUMBER,
    DECIMAL,
    TIME,
    /** Lists, bare request lines and joined fields: text, with more to do. */
    COMPOSITE
  }

  /** Whether a value may run on past the first byte that could end it. */
  enum Stretch {
    NEVER,
    /** It may, but a line that also reads without that is ambiguous. */
    RARELY,
    FREELY
  }

  /** Usually one. Several when no separator lies between them, as in {@code %U%q}. */
  final List<Field> fields;

  final Field field;
  final int firstPartSlot;
  final Kind kind;
  final Escape escape;
  final TimeSyntax time;
  final Stretch stretch;
  final boolean mayEndLine;
  final boolean stopsAtQuote;
  final boolean stopsAtSpace;

  /** The value's own opening quote or bracket, or 0. If there is one, {@link #after} closes it. */
  final byte open;

  final byte[] after;
  final byte stop;

  /** The {@link Span} flags of a value that is a dash. */
  final long dashFlags;

  private final long stops;
  private final long markers;
  private final long toLowest;

  /** {@link #after} and the next step's {@link #open}: all that lies between the two values. */
  final byte[] glue;

  Step(Draft draft, byte nextOpen) {
    fields = draft.fields;
    field = fields.get(0);
    firstPartSlot = draft.firstPartSlot;
    escape = draft.escape;
    time = field.time() != null ? field.time() : StandardTime.CLF;
    mayEndLine = draft.mayEndLine;
    open = draft.open;
    after = draft.after;
    glue = Arrays.copyOf(after, after.length + (nextOpen != 0 ? 1 : 0));
    if (nextOpen != 0) {
      glue[after.length] = nextOpen;
    }
    stop = glue.length > 0 ? glue[0] : draft.separator;

    dashFlags = any(Trait.DASH_IS_ZERO, Trait.DASH_IS_TEXT) ? Span.NOT_PLAIN : Span.MISSING;
    kind = kind(draft.exact);
    stopsAtSpace = open == 0 && !draft.exact && all(Trait.WORD, Trait.PORT) && !any(Trait.LIST);
    // Where quotes are not escaped, one in a bare field shows that a quoted field ended too soon.
    stopsAtQuote =
        draft.followsQuotes
            && stop == ' '
            && !escape.protects('"')
            && !any(Trait.USER, Trait.SPACED, Trait.PATH, Trait.REQUEST_LINE);
    stretch =
        draft.exact || (kind != Kind.TEXT && kind != Kind.COMPOSITE)
            ? Stretch.NEVER
            : stretch(draft);

    stops = Bytes.repeat(stop);
    markers = Bytes.repeat(escape.marker());
    int lowest = stopsAtQuote || any(Trait.USER) ? '"' + 1 : stopsAtSpace ? ' ' + 1 : ' ';
    toLowest = Bytes.repeat(0x80 - lowest);
  }

  /**
   * Marks the bytes of a word that end plain text: the stop, the escape marker, all below the
   * lowest plain byte, and all that are not ASCII. Only the first mark is exact.
   */
  long specialBytes(long word) {
    // Each sum sets the high bit of a byte that passes its test. A byte that had that bit already
    // overflows, and so loses it, in at least one of the first two.
    long notStop = (word ^ stops) + ~Bytes.HIGH_BITS;
    long notMarker = (word ^ markers) + ~Bytes.HIGH_BITS;
    return ~(notStop & notMarker & (word + toLowest)) & Bytes.HIGH_BITS;
  }

  /**
   * Marks the bytes of a word that may end any text: the stop, and all below the lowest plain byte.
   */
  long endingBytes(long word) {
    long low = ~(((word & ~Bytes.HIGH_BITS) + toLowest) | word) & Bytes.HIGH_BITS;
    return low | Bytes.zeroBytes(word ^ stops);
  }

  String name() {
    return fields.stream().map(Field::name).collect(Collectors.joining(" and "));
  }

  boolean any(Trait... traits) {
    return fields.stream().anyMatch(f -> Arrays.stream(traits).anyMatch(f::is));
  }

  private boolean all(Trait... traits) {
    return fields.stream().allMatch(f -> Arrays.stream(traits).anyMatch(f::is));
  }

  private Kind kind(boolean exact) {
    if (fields.size() > 1) {
      return Kind.COMPOSITE;
    }
    if (field.time() != null) {
      return Kind.TIME;
    }
    if (field.is(Trait.LIST) && field.isNumber()) {
      return Kind.COMPOSITE;
    }
    if (field.isNumber() && !field.is(Trait.UNCHECKED)) {
      return field.isWholeNumber() || (field.scale() > 0 && !field.is(Trait.FRACTIONAL))
          ? Kind.WHOLE_NUMBER
          : Kind.DECIMAL;
    }
    return stop == ' ' && !exact && any(Trait.LIST, Trait.REQUEST_LINE)
        ? Kind.COMPOSITE
        : Kind.TEXT;
  }

  private Stretch stretch(Draft draft) {
    if (stop == ' ' && any(Trait.SPACED, Trait.REQUEST_LINE)) {
      return Stretch.FREELY;
    }
    if (glue.length == 0) {
      return Stretch.NEVER;
    }
    if (stop == ' ') {
      boolean spaced = any(Trait.RARELY_SPACED) || (any(Trait.USER) && draft.followsIdent);
      return spaced ? Stretch.RARELY : Stretch.NEVER;
    }
    boolean possible =
        (all(Trait.WORD, Trait.PORT) && !any(Trait.LIST))
            ? ":.-_]".indexOf(stop) >= 0
            : !escape.protects(stop);
    return possible ? Stretch.RARELY : Stretch.NEVER;
  }

  /** What the layout has found out about a step's place in the format. */
  static final class Draft {
    final List<Field> fields;
    Escape escape = Escape.DEFAULT;
    byte open;
    byte[] after = {};
    byte separator;
    int firstPartSlot;
    boolean exact;
    boolean mayEndLine;
    boolean followsQuotes;
    boolean followsIdent;

    Draft(List<Field> fields) {
      this.fields = fields;
    }
  }
}
