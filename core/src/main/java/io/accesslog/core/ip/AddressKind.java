package io.accesslog.core.ip;

/** What an address is for, after IANA's registries of special-purpose addresses. */
public enum AddressKind {
  PRIVATE,
  LOOPBACK,
  LINK_LOCAL,
  MULTICAST,
  RESERVED,
  PUBLIC;

  private static final CidrSet PRIVATE_NETWORKS =
      CidrSet.parse("10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7");
  private static final CidrSet LOOPBACK_NETWORKS = CidrSet.parse("127.0.0.0/8 ::1");
  private static final CidrSet LINK_LOCAL_NETWORKS = CidrSet.parse("169.254.0.0/16 fe80::/10");
  private static final CidrSet MULTICAST_NETWORKS = CidrSet.parse("224.0.0.0/4 ff00::/8");

  /** Of IPv6, only global unicast and the NAT64 prefix are in use on the internet. */
  private static final CidrSet ALLOCATED = CidrSet.parse("0.0.0.0/0 2000::/3 64:ff9b::/96");

  private static final CidrSet SET_ASIDE =
      CidrSet.parse(
          String.join(
              " ",
              "0.0.0.0/8 240.0.0.0/4", // this network, future use and broadcast
              "100.64.0.0/10", // carrier-grade NAT
              "192.0.0.0/24 192.88.99.0/24 2001::/23", // protocol assignments
              "198.18.0.0/15", // benchmarking
              "192.0.2.0/24 198.51.100.0/24 203.0.113.0/24 2001:db8::/32 3fff::/20")); // examples

  /** The protocol assignments that IANA marks as globally reachable. */
  private static final CidrSet REACHABLE =
      CidrSet.parse(
          "192.0.0.9 192.0.0.10 2001:1::1 2001:1::2 2001:1::3 2001:3::/32 2001:4:112::/48"
              + " 2001:20::/28 2001:30::/28");

  public static boolean isPrivateOrLoopback(IpAddress address) {
    return PRIVATE_NETWORKS.contains(address) || LOOPBACK_NETWORKS.contains(address);
  }

  public static AddressKind of(IpAddress address) {
    if (PRIVATE_NETWORKS.contains(address)) {
      return PRIVATE;
    }
    if (LOOPBACK_NETWORKS.contains(address)) {
      return LOOPBACK;
    }
    if (LINK_LOCAL_NETWORKS.contains(address)) {
      return LINK_LOCAL;
    }
    if (MULTICAST_NETWORKS.contains(address)) {
      return MULTICAST;
    }
    boolean setAside = SET_ASIDE.contains(address) && !REACHABLE.contains(address);
    return ALLOCATED.contains(address) && !setAside ? PUBLIC : RESERVED;
  }
}
