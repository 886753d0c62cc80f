package io.accesslog.core.ip;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Bytes;
import java.nio.charset.StandardCharsets;

/** {@link IpAddress} to text. */
public final class IpFormatter {
  private static final byte[] HEX = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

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
      appendOctets(address, count, out);
    } else {
      appendGroups(address, 0, count, out);
    }
  }

  private static void appendOctets(IpAddress address, int count, ByteSink out) {
    byte[] bytes = out.reserve(12 + Long.BYTES);
    int bits = (int) address.low;
    // Not a loop, since the JIT's set-up for one costs more than these few steps.
    int at = writeOctet(bits >> 24, bytes, out.length());
    at = count < 2 ? at : writeOctet(bits >> 16, bytes, at);
    at = count < 3 ? at : writeOctet(bits >> 8, bytes, at);
    at = count < 4 ? at : writeOctet(bits, bytes, at);
    out.setLength(at - 1);
  }

  /** Always a whole word: a branch on the octet's width would often be mispredicted. */
  private static int writeOctet(int octet, byte[] bytes, int at) {
    int text = OCTETS[octet & 0xFF];
    Bytes.putWord(bytes, at, text);
    return at + 4 - (Integer.numberOfLeadingZeros(text) >> 3);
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
    byte[] bytes = out.reserve(40);
    int at = out.length();
    for (int i = from; i < to; i++) {
      if (i > from) {
        bytes[at++] = ':';
      }
      int group = address.group(i);
      int digits = (35 - Integer.numberOfLeadingZeros(group | 1)) >> 2;
      for (int place = 0; place < 4; place++) {
        bytes[at + place] = HEX[(group << (4 * (place + 4 - digits)) >> 12) & 15];
      }
      at += digits;
    }
    out.setLength(at);
  }
}
