package io.accesslog.core.match.regex;

import io.accesslog.core.text.Bytes;
import java.util.BitSet;

/** A repeat of one character class, searched eight bytes at a time where the class allows. */
final class Run {
  enum Greed {
    GREEDY,
    LAZY,
    POSSESSIVE
  }

  private static final int ALL_BUT_ONE = 0;
  private static final int ALL_BUT_FEW = 1;
  private static final int DIGITS = 2;
  private static final int ALL = 3;
  private static final int OTHER = 4;

  final BitSet members;
  final int min;
  final int max;
  final Greed greed;

  private final boolean[] holds = new boolean[256];
  private final boolean wide;
  private final int shape;
  private final long stop;
  private final long secondStop;
  private final long aboveOtherStops;

  Run(BitSet members, int min, int max, Greed greed) {
    this.members = members;
    this.min = min;
    this.max = max;
    this.greed = greed;
    members.stream().forEach(b -> holds[b] = true);
    wide = members.get(0x80);
    BitSet stops = (BitSet) members.clone();
    stops.flip(0, 256);
    int highest = stops.previousSetBit(255);
    int second = stops.previousSetBit(Math.max(highest, 0) - 1);
    int third = stops.previousSetBit(Math.max(second, 0) - 1);
    stop = Bytes.repeat(highest);
    secondStop = Bytes.repeat(second);
    aboveOtherStops = Bytes.repeat(third + 1);
    if (stops.cardinality() <= 1) {
      shape = stops.isEmpty() ? ALL : ALL_BUT_ONE;
    } else if (third <= ' ') {
      shape = ALL_BUT_FEW;
    } else {
      shape =
          members.cardinality() == 10 && members.get('0', '9' + 1).cardinality() == 10
              ? DIGITS
              : OTHER;
    }
  }

  /** Where the fewest characters would end, if they are members. Past {@code end} if too few. */
  int floor(byte[] bytes, int start, int end) {
    return min == 0 ? start : advance(bytes, start, end, min);
  }

  /** Where the most characters would end, if they are members. */
  int ceiling(byte[] bytes, int start, int end) {
    return max == Node.UNBOUNDED ? end : Math.min(advance(bytes, start, end, max), end);
  }

  /** The position of the first byte that is no member, or {@code end}. */
  int skip(byte[] bytes, int start, int end) {
    if (shape == ALL_BUT_ONE) {
      return Bytes.indexOf(bytes, start, end, (int) stop);
    } else if (shape == DIGITS) {
      return Bytes.skipDigits(bytes, start, end);
    } else if (shape == ALL_BUT_FEW) {
      return skipToFew(bytes, start, end);
    } else if (shape == ALL) {
      return end;
    }
    while (start < end && holds[bytes[start] & 0xFF]) {
      start++;
    }
    return start;
  }

  /** Finds the two highest stops and all bytes up to the third, and asks the table about each. */
  private int skipToFew(byte[] bytes, int position, int end) {
    while (position < end) {
      long word = Bytes.paddedWord(bytes, position);
      long hits =
          Bytes.zeroBytes(word ^ stop)
              | Bytes.zeroBytes(word ^ secondStop)
              | ((word - aboveOtherStops) & ~word & Bytes.HIGH_BITS);
      if (hits == 0) {
        position += Long.BYTES;
        continue;
      }
      position += Bytes.firstHit(hits);
      if (position >= end || !holds[bytes[position] & 0xFF]) {
        break;
      }
      position++;
    }
    return Math.min(position, end);
  }

  private int advance(byte[] bytes, int position, int end, int characters) {
    if (characters > end - position) {
      return end + 1;
    }
    if (!wide) {
      return position + characters;
    }
    for (int i = 0; i < characters; i++) {
      do {
        position++;
      } while (position < end && Step.continuesCharacter(bytes[position]));
    }
    return position;
  }
}
