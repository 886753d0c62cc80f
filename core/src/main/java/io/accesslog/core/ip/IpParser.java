package io.accesslog.core.ip;

import io.accesslog.core.bytes.Bytes;

/** Text to {@link IpAddress}. Names are never resolved. */
final class IpParser {
  private static final int NONE = -1;

  private IpParser() {}

  /** Reads an address as logs write it: maybe with a port, brackets, a zone or outer spaces. */
  static boolean parseEndpoint(byte[] bytes, int start, int end, IpAddress into) {
    return scanV4(bytes, start, end, into) == end || parseDecorated(bytes, start, end, into);
  }

  /** Reads an address and nothing else. */
  static boolean parseBare(byte[] bytes, int start, int end, IpAddress into) {
    return scanV4(bytes, start, end, into) == end || parseV6(bytes, start, end, into);
  }

  /** One to five digits as a number, or a negative one for any other text. */
  static int smallNumber(byte[] bytes, int start, int end) {
    if (start == end || end - start > 5) {
      return NONE;
    }
    int value = 0;
    for (int i = start; i < end; i++) {
      if (!Bytes.isDigit(bytes[i])) {
        return NONE;
      }
      value = value * 10 + bytes[i] - '0';
    }
    return value;
  }

  private static boolean parseDecorated(byte[] bytes, int start, int end, IpAddress into) {
    while (start < end && bytes[start] == ' ') {
      start++;
    }
    while (start < end && bytes[end - 1] == ' ') {
      end--;
    }
    if (start < end && bytes[start] == '[') {
      int close = Bytes.indexOf(bytes, start, end, ']');
      return close < end
          && isPortOrNothing(bytes, close + 1, end)
          && (scanV4(bytes, start + 1, close, into) == close
              || parseZonedV6(bytes, start + 1, close, into));
    }
    int afterV4 = scanV4(bytes, start, end, into);
    return afterV4 == NONE
        ? parseZonedV6(bytes, start, end, into)
        : isPortOrNothing(bytes, afterV4, end);
  }

  private static boolean isPortOrNothing(byte[] bytes, int start, int end) {
    return start == end || (bytes[start] == ':' && smallNumber(bytes, start + 1, end) >>> 16 == 0);
  }

  /** Reads four octets from {@code start}, and returns the position after them or NONE. */
  private static int scanV4(byte[] bytes, int start, int end, IpAddress into) {
    int bits = 0;
    int at = start;
    for (int octets = 1; at < end && Bytes.isDigit(bytes[at]); octets++) {
      int octet = bytes[at++] - '0';
      // An octet ends at a leading zero, so 010 fails for want of a dot.
      if (octet != 0 && at < end && Bytes.isDigit(bytes[at])) {
        octet = octet * 10 + bytes[at++] - '0';
        if (at < end && Bytes.isDigit(bytes[at])) {
          octet = octet * 10 + bytes[at++] - '0';
        }
      }
      if (octet > 255) {
        break;
      }
      bits = bits << 8 | octet;
      if (octets == 4) {
        into.setV4(bits);
        return at;
      }
      if (at == end || bytes[at++] != '.') {
        break;
      }
    }
    return NONE;
  }

  private static boolean parseZonedV6(byte[] bytes, int start, int end, IpAddress into) {
    int percent = Bytes.indexOf(bytes, start, end, '%');
    return (percent == end || isZone(bytes, percent + 1, end))
        && parseV6(bytes, start, percent, into);
  }

  private static boolean isZone(byte[] bytes, int start, int end) {
    for (int i = start; i < end; i++) {
      if (!Bytes.isLetter(bytes[i]) && !Bytes.isDigit(bytes[i]) && "._~-".indexOf(bytes[i]) < 0) {
        return false;
      }
    }
    return start < end;
  }

  private static boolean parseV6(byte[] bytes, int start, int end, IpAddress into) {
    int gap = findGap(bytes, start, end);
    if (gap == NONE) {
      return scanGroups(bytes, start, end, into) == 8;
    }
    int before =
        Bytes.indexOf(bytes, start, gap, '.') == gap ? scanGroups(bytes, start, gap, into) : NONE;
    if (before == NONE) {
      return false;
    }
    for (int i = before; i < 8; i++) {
      into.shiftIn(0);
    }
    long high = into.high;
    long low = into.low;
    int after = scanGroups(bytes, gap + 2, end, into);
    into.high |= high;
    into.low |= low;
    return after != NONE && before + after < 8;
  }

  /** Reads all the text into the address's last groups, and returns their count or NONE. */
  private static int scanGroups(byte[] bytes, int start, int end, IpAddress into) {
    into.high = 0;
    into.low = 0;
    int count = 0;
    for (int at = start; at < end; at++) {
      int first = at;
      int group = 0;
      for (int digit; at < end && (digit = Bytes.hexValue(bytes[at])) >= 0; at++) {
        group = group << 4 | digit;
      }
      if (at < end && bytes[at] == '.') {
        return shiftInV4(bytes, first, end, into) ? count + 2 : NONE;
      }
      if (at == first || at - first > 4 || (at < end && (bytes[at] != ':' || at + 1 == end))) {
        return NONE;
      }
      into.shiftIn(group);
      count++;
    }
    return count;
  }

  private static boolean shiftInV4(byte[] bytes, int start, int end, IpAddress into) {
    long high = into.high;
    long low = into.low;
    if (scanV4(bytes, start, end, into) != end) {
      return false;
    }
    into.low = low << 32 | into.v4();
    into.high = high << 32 | low >>> 32;
    return true;
  }

  private static int findGap(byte[] bytes, int start, int end) {
    for (int i = start + 1; i < end; i++) {
      if (bytes[i] == ':' && bytes[i - 1] == ':') {
        return i - 1;
      }
    }
    return NONE;
  }
}
