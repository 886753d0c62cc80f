package io.accesslog.core.ip;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * An immutable set of networks, searched in logarithmic time. The families stay apart: {@code ::/0}
 * holds no IPv4 address.
 */
public final class CidrSet {
  private static final int LONGEST_QUOTE = 60;

  private final AddressRanges v4;
  private final AddressRanges v6;

  private CidrSet(AddressRanges v4, AddressRanges v6) {
    this.v4 = v4;
    this.v6 = v6;
  }

  /**
   * Reads CIDRs and single addresses, separated by commas or white space. Bits after the prefix are
   * ignored.
   *
   * @throws IllegalArgumentException naming the first entry that is neither
   */
  public static CidrSet parse(String list) {
    List<AddressRanges.Network> v4 = new ArrayList<>();
    List<AddressRanges.Network> v6 = new ArrayList<>();
    for (StringTokenizer entries = new StringTokenizer(list, ", \t\r\n");
        entries.hasMoreTokens(); ) {
      AddressRanges.Network network = parseNetwork(entries.nextToken());
      (network.isV4() ? v4 : v6).add(network);
    }
    return new CidrSet(new AddressRanges(v4), new AddressRanges(v6));
  }

  public boolean contains(IpAddress address) {
    return (address.isV4() ? v4 : v6).contains(address.high, address.low);
  }

  private static AddressRanges.Network parseNetwork(String entry) {
    // One byte for each character, so that positions agree.
    byte[] bytes = entry.getBytes(StandardCharsets.ISO_8859_1);
    int slash = entry.indexOf('/');
    int width = entry.indexOf(':') < 0 ? 32 : 128;
    IpAddress address = new IpAddress();
    if (bytes.length != entry.length()
        || !IpParser.parseBare(bytes, 0, slash < 0 ? bytes.length : slash, address)) {
      throw invalid(entry, "an IPv4 or IPv6 address, such as 10.0.0.0/8 or fd00::/8");
    }
    int bits = slash < 0 ? width : IpParser.smallNumber(bytes, slash + 1, bytes.length);
    if (bits < 0 || bits > width) {
      throw invalid(entry, "a prefix length from 0 to " + width);
    }
    return new AddressRanges.Network(address, 128 - width + bits);
  }

  private static IllegalArgumentException invalid(String entry, String expected) {
    String quote =
        entry.length() > LONGEST_QUOTE ? entry.substring(0, LONGEST_QUOTE) + "..." : entry;
    return new IllegalArgumentException("'" + quote + "' is not a CIDR: expected " + expected);
  }
}
