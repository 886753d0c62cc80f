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

  interface Skipper {
    int skip(byte[] bytes, int start, int end);
  }

  /** The digits, and a few such as a sign and a point. */
  private static final int NUMBER_LIKE = 15;

  final BitSet members;
  final int min;
  final int max;
  final Greed greed;

  /** Gives the position of the first byte that is no member, or the end. */
  final Skipper skipper;

  private final boolean wide;

  Run(BitSet members, int min, int max, Greed greed) {
    this.members = members;
    this.min = min;
    this.max = max;
    this.greed = greed;
    skipper = skipperOf(members);
    wide = members.get(0x80);
  }

  /** Whether {@link #min} and {@link #max} may be taken for numbers of bytes. */
  boolean countsBytes() {
    return wide ? min <= 1 && max == Node.UNBOUNDED : min <= Short.MAX_VALUE;
  }

  /** Where the fewest characters would end, if they are members. Past {@code end} if too few. */
  int floor(byte[] bytes, int start, int end) {
    return min == 0 ? start : advance(bytes, start, end, min);
  }

  /** Where the most characters would end, if they are members. */
  int ceiling(byte[] bytes, int start, int end) {
    return max == Node.UNBOUNDED ? end : Math.min(advance(bytes, start, end, max), end);
  }

  private static Skipper skipperOf(BitSet members) {
    boolean[] holds = new boolean[256];
    members.stream().forEach(b -> holds[b] = true);
    BitSet stops = (BitSet) members.clone();
    stops.flip(0, 256);
    int highest = stops.previousSetBit(255);
    int second = stops.previousSetBit(Math.max(highest, 0) - 1);
    int third = stops.previousSetBit(Math.max(second, 0) - 1);
    long stop = Bytes.repeat(highest);
    long secondStop = Bytes.repeat(second);
    long aboveOthers = Bytes.repeat(third + 1);
    // Each loop over words tests "end - at > 0", which the JIT does not unroll: fields are a few
    // words long.
    if (highest < 0) {
      return (bytes, at, end) -> end;
    } else if (second < 0) {
      return (bytes, at, end) -> {
        for (; end - at > 0; at += Long.BYTES) {
          long hits = Bytes.zeroBytes(Bytes.paddedWord(bytes, at) ^ stop);
          if (hits != 0) {
            int found = at + Bytes.firstHit(hits);
            if (found < end) {
              return found;
            }
            break;
          }
        }
        return end;
      };
    } else if (third <= ' ') {
      // Finds the two highest stops and all bytes up to the third, and asks the table about each.
      return (bytes, at, end) -> {
        while (end - at > 0) {
          long word = Bytes.paddedWord(bytes, at);
          long hits =
              Bytes.zeroBytes(word ^ stop)
                  | Bytes.zeroBytes(word ^ secondStop)
                  | ((word - aboveOthers) & ~word & Bytes.HIGH_BITS);
          if (hits == 0) {
            at += Long.BYTES;
          } else if ((at += Bytes.firstHit(hits)) < end && !holds[bytes[at++] & 0xFF]) {
            return at - 1;
          }
        }
        return end;
      };
    } else if (members.cardinality() <= NUMBER_LIKE
        && members.get('0', '9' + 1).cardinality() == 10) {
      // Skips digits, and asks the table about each other byte.
      return (bytes, at, end) -> {
        while (end - at > 0) {
          long hits = Bytes.nonDigits(Bytes.paddedWord(bytes, at));
          at += Bytes.firstHit(hits);
          if (hits != 0 && at < end && !holds[bytes[at++] & 0xFF]) {
            return at - 1;
          }
        }
        return end;
      };
    }
    return (bytes, at, end) -> {
      while (at < end && holds[bytes[at] & 0xFF]) {
        at++;
      }
      return at;
    };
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
