package io.accesslog.core.ip;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Networks as sorted, disjoint ranges of 128-bit numbers, in flat arrays for binary search. */
final class AddressRanges {
  private static final Comparator<Network> WIDEST_FIRST_BY_START =
      Comparator.<Network>comparingLong(network -> unsignedOrder(network.high))
          .thenComparingLong(network -> unsignedOrder(network.low))
          .thenComparingInt(network -> network.bits);

  private final Network[] networks;
  private final long[] highs;
  private final long[] lows;

  AddressRanges(List<Network> all) {
    all.sort(WIDEST_FIRST_BY_START);
    // Two networks are either apart or nested, so dropping the nested ones leaves no overlap.
    List<Network> outer = new ArrayList<>();
    for (Network network : all) {
      if (outer.isEmpty() || !outer.get(outer.size() - 1).contains(network.high, network.low)) {
        outer.add(network);
      }
    }
    networks = outer.toArray(new Network[0]);
    highs = outer.stream().mapToLong(network -> unsignedOrder(network.high)).toArray();
    lows = outer.stream().mapToLong(network -> unsignedOrder(network.low)).toArray();
  }

  boolean contains(long high, long low) {
    long wantedHigh = unsignedOrder(high);
    long wantedLow = unsignedOrder(low);
    // Finds the last network that starts at or before the address.
    int found = 0;
    for (int left = networks.length; left > 1; left -= left >>> 1) {
      int middle = found + (left >>> 1);
      if (highs[middle] == wantedHigh ? lows[middle] <= wantedLow : highs[middle] < wantedHigh) {
        found = middle;
      }
    }
    return networks.length > 0 && networks[found].contains(high, low);
  }

  /** Maps a word so that signed comparison gives its unsigned order. */
  private static long unsignedOrder(long word) {
    return word ^ Long.MIN_VALUE;
  }

  /** The addresses that share their first {@code bits} of 128. */
  static final class Network {
    private final long high;
    private final long low;
    private final int bits;
    private final boolean isV4;

    Network(IpAddress address, int bits) {
      this.high = address.high & IpAddress.leadingOnes(bits);
      this.low = address.low & IpAddress.leadingOnes(bits - 64);
      this.bits = bits;
      this.isV4 = address.isV4() && bits >= 96;
    }

    boolean isV4() {
      return isV4;
    }

    boolean contains(long otherHigh, long otherLow) {
      return (otherHigh & IpAddress.leadingOnes(bits)) == high
          && (otherLow & IpAddress.leadingOnes(bits - 64)) == low;
    }
  }
}
