package io.accesslog.core.ip;

import io.accesslog.core.text.Bytes;

/** Text to {@link IpAddress}. Names are never resolved. */
final class IpParser {
  private static final int NONE = -1;

  private IpParser() {}

  /** Reads an address as logs write it: maybe with a port, brackets, a zone or outer spaces. */
  static boolean parseEndpoint(byte[] bytes, int start, int end, IpAddress into) {
    return parseBare(bytes, start, end, into) || parseDecorated(bytes, start, end, into);
  }

  /** Reads an address and nothing else. */
  static boolean parseBare(byte[] bytes, int start, int end, IpAddress into) {
    return scanV4(bytes, start, end, into) == end || scanV6(bytes, start, end, into) == end;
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
    int after = scanV6(bytes, start, end, into);
    return after == end || (after != NONE && bytes[after] == '%' && isZone(bytes, after + 1, end));
  }

  private static boolean isZone(byte[] bytes, int start, int end) {
    for (int i = start; i < end; i++) {
      if (!Bytes.isLetter(bytes[i]) && !Bytes.isDigit(bytes[i]) && "._~-".indexOf(bytes[i]) < 0) {
        return false;
      }
    }
    return start < end;
  }

  /** Reads an IPv6 address from {@code start}, and returns the position after it or NONE. */
  private static int scanV6(byte[] bytes, int start, int end, IpAddress into) {
    into.high = 0;
    into.low = 0;
    int gap = isGap(bytes, start, end) ? 0 : NONE;
    int at = gap == NONE ? start : start + 2;
    int count = 0;
    while (count < 8 && at < end && Bytes.hexValue(bytes[at]) >= 0) {
      int first = at;
      int group = 0;
      for (int digit;
          at < end && at < first + 4 && (digit = Bytes.hexValue(bytes[at])) >= 0;
          at++) {
        group = group << 4 | digit;
      }
      if (at < end && bytes[at] == '.') {
        at = shiftInV4(bytes, first, end, into);
        count += 2;
        break;
      }
      into.shiftIn(group);
      count++;
      if (gap == NONE && isGap(bytes, at, end)) {
        gap = count;
        at += 2;
      } else if (end - at >= 2 && bytes[at] == ':' && Bytes.hexValue(bytes[at + 1]) >= 0) {
        at++;
      } else {
        break;
      }
    }
    return fillGap(gap, count, into) ? at : NONE;
  }

  /** Moves the groups that came before the gap to the front. Returns whether that makes eight. */
  private static boolean fillGap(int gap, int count, IpAddress address) {
    if (gap == NONE || count >= 8) {
      return gap == NONE && count == 8;
    }
    int tailBits = 16 * (count - gap);
    long tailHigh = address.high & ~IpAddress.leadingOnes(128 - tailBits);
    long tailLow = address.low & ~IpAddress.leadingOnes(64 - tailBits);
    address.high ^= tailHigh;
    address.low ^= tailLow;
    for (int i = count; i < 8; i++) {
      address.shiftIn(0);
    }
    address.high |= tailHigh;
    address.low |= tailLow;
    return true;
  }

  private static int shiftInV4(byte[] bytes, int start, int end, IpAddress into) {
    long high = into.high;
    long low = into.low;
    int after = scanV4(bytes, start, end, into);
    into.low = low << 32 | into.v4();
    into.high = high << 32 | low >>> 32;
    return after;
  }

  private static boolean isGap(byte[] bytes, int at, int end) {
    return end - at >= 2 && bytes[at] == ':' && bytes[at + 1] == ':';
  }
}
