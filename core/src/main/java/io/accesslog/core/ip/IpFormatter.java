package io.accesslog.core.ip;

import io.accesslog.core.bytes.ByteSink;

/** {@link IpAddress} to text. */
public final class IpFormatter {
  /** Each octet's digits and a dot, with the first character in the lowest byte. */
  private static final int[] OCTETS = new int[256];

  static {
    for (int octet = 0; octet < OCTETS.length; octet++) {
      String text = octet + ".";
      for (int i = 0; i < text.length(); i++) {
        OCTETS[octet] |= text.charAt(i) << (8 * i);
      }
    }
  }

  private IpFormatter() {}

  /** Writes dotted decimal, or the form of RFC 5952. */
  public static void append(IpAddress address, ByteSink out) {
    if (address.isV4()) {
      appendOctets(address, 4, out);
    } else {
      appendShortened(address, out);
    }
  }

  /** Writes the first {@code count} (1 to 8) octets or groups, with none left out as {@code ::}. */
  public static void appendPrefix(IpAddress address, int count, ByteSink out) {
    if (address.isV4()) {
      appendOctets(address, Math.min(count, 4), out);
    } else {
      appendGroups(address, 0, count, out);
    }
  }

  private static void appendOctets(IpAddress address, int count, ByteSink out) {
    byte[] bytes = out.reserve(16);
    int at = out.length();
    int bits = (int) address.low;
    // Always four stores: a branch on each octet's width would mostly be mispredicted.
    for (int i = 0; i < count; i++, bits <<= 8) {
      int text = OCTETS[bits >>> 24];
      bytes[at] = (byte) text;
      bytes[at + 1] = (byte) (text >> 8);
      bytes[at + 2] = (byte) (text >> 16);
      bytes[at + 3] = (byte) (text >> 24);
      at += 4 - (Integer.numberOfLeadingZeros(text) >> 3);
    }
    out.setLength(at - 1);
  }

  /** The first of the longest runs of two or more zero groups becomes {@code ::}. */
  private static void appendShortened(IpAddress address, ByteSink out) {
    int longest = 0;
    int longestEnd = 0;
    for (int i = 0, run = 0; i < 8; i++) {
      run = address.group(i) == 0 ? run + 1 : 0;
      if (run > longest) {
        longest = run;
        longestEnd = i + 1;
      }
    }
    if (longest < 2) {
      appendGroups(address, 0, 8, out);
      return;
    }
    appendGroups(address, 0, longestEnd - longest, out);
    out.append(':');
    out.append(':');
    appendGroups(address, longestEnd, 8, out);
  }

  private static void appendGroups(IpAddress address, int from, int to, ByteSink out) {
    for (int i = from; i < to; i++) {
      if (i > from) {
        out.append(':');
      }
      int group = address.group(i);
      for (int shift = (31 - Integer.numberOfLeadingZeros(group | 1)) & ~3;
          shift >= 0;
          shift -= 4) {
        out.append("0123456789abcdef".charAt((group >> shift) & 15));
      }
    }
  }
}
