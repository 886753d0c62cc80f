package io.accesslog.core.match.layout;

import io.accesslog.core.text.Bytes;
import java.nio.charset.StandardCharsets;

/**
 * The line that is being scanned, and where text in it can end. Whole words are loaded, so bytes
 * past the line's end may be looked at, but never count.
 */
final class ValueEnds {
  private static final byte[] HTTP = " HTTP/".getBytes(StandardCharsets.US_ASCII);

  byte[] bytes = {};
  int end;

  /** The line ends at the first line break, and {@link #end} is only the buffer's end. */
  boolean endsAtBreak;

  /** Set when text is passed over that is not its own value. The caller clears it. */
  boolean sawSpecial;

  void reset(byte[] line, int lineEnd, boolean toBreak) {
    // Storing a reference costs a garbage collector's barrier, and the buffer is mostly the same.
    if (bytes != line) {
      bytes = line;
    }
    end = lineEnd;
    endsAtBreak = toBreak;
  }

  boolean isLineEnd(int at) {
    return at >= end || (endsAtBreak && (bytes[at] == '\n' || bytes[at] == '\r'));
  }

  boolean has(int at, int b) {
    return at < end && bytes[at] == b;
  }

  boolean has(int at, byte[] literal) {
    return Bytes.startsWith(bytes, at, end, literal);
  }

  /** Where text that goes on at {@code start} stops, escapes and odd bytes passed over. */
  int textEnd(Step step, int start) {
    int position = nextSpecial(step, start);
    while (position < end && !endsText(step, start, position)) {
      sawSpecial = true;
      position = nextEnding(step, position + 1);
    }
    return Math.min(position, end);
  }

  /** A bare list goes on after "a, " and "a : ". */
  int listEnd(Step step, int start) {
    int position = textEnd(step, start);
    while (end - position >= 2 && bytes[position] == ' ' && bytes[position + 1] != '"') {
      if (step.after.length > 1 && has(position, step.after)) {
        break;
      }
      byte next = bytes[position + 1];
      if (position > start && bytes[position - 1] == ',') {
        position = textEnd(step, position + 1);
      } else if ((next == ':' || next == ',') && has(position + 2, ' ')) {
        position = textEnd(step, position + 3);
      } else {
        break;
      }
    }
    return position;
  }

  /** A bare request line takes three words if the third is a version. */
  int requestEnd(Step step, int start) {
    int methodEnd = textEnd(step, start);
    int targetEnd = isLineEnd(methodEnd) ? end : textEnd(step, methodEnd + 1);
    return has(targetEnd, HTTP) ? textEnd(step, targetEnd + 1) : methodEnd;
  }

  boolean endsInVersion(int start, int valueEnd) {
    int version = Bytes.lastIndexOf(bytes, Math.max(start, valueEnd - 9), valueEnd, ' ');
    return version >= 0 && Bytes.startsWith(bytes, version, valueEnd, HTTP);
  }

  boolean hasBareQuote(int from, int to) {
    int quote = Bytes.indexOf(bytes, from, to, '"');
    while (quote < to && isEscaped(from, quote)) {
      quote = Bytes.indexOf(bytes, quote + 1, to, '"');
    }
    return quote < to;
  }

  boolean hasOddQuotes(int from) {
    boolean odd = false;
    for (int i = from; i < end; i++) {
      odd ^= bytes[i] == '"';
    }
    return odd;
  }

  private int nextSpecial(Step step, int position) {
    for (; position < end; position += Long.BYTES) {
      long hits = step.specialBytes(Bytes.paddedWord(bytes, position));
      if (hits != 0) {
        return position + Bytes.firstHit(hits);
      }
    }
    return end;
  }

  private int nextEnding(Step step, int position) {
    for (; position < end; position += Long.BYTES) {
      long hits = step.endingBytes(Bytes.paddedWord(bytes, position));
      if (hits != 0) {
        return position + Bytes.firstHit(hits);
      }
    }
    return end;
  }

  private boolean endsText(Step step, int start, int at) {
    byte b = bytes[at];
    if (b == '"') {
      return (b == step.stop || step.stopsAtQuote)
          && !(step.escape.hidesQuotes() && isEscaped(start, at));
    }
    return b == step.stop || (b == ' ' && step.stopsAtSpace) || isLineEnd(at);
  }

  /** Whether an odd count of backslashes, from {@code start} on, stands before a byte. */
  private boolean isEscaped(int start, int at) {
    int first = at;
    while (first > start && bytes[first - 1] == '\\') {
      first--;
    }
    return (at - first) % 2 == 1;
  }
}
