package io.accesslog.udf;

import static io.accesslog.udf.Calls.call;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressSegment;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** The IP functions against the ipaddress library. */
class AddressPropertiesTest {
  private static final IPAddressStringParameters STRICT = strict();

  @Property(seed = "1")
  void everySpellingHasTheCanonicalForm(@ForAll("addresses") IPAddress address)
      throws HiveException {
    for (String spelling : spellings(address)) {
      assertThat(call(new IpNormalize(), spelling))
          .as(spelling)
          .isEqualTo(unmapped(address).toCanonicalString());
    }
  }

  @Property(seed = "2", tries = 5000)
  void damagedTextIsAnAddressOnlyIfTheLibraryAgrees(
      @ForAll("addresses") IPAddress address,
      @ForAll @IntRange(max = 60) int position,
      @ForAll @IntRange(max = 2) int removed,
      @ForAll("scraps") String inserted)
      throws HiveException {
    String text =
        address.isIPv6() && position % 2 == 0
            ? address.toIPv6().toMixedString()
            : address.toCanonicalString();
    int at = position % text.length();
    text = text.substring(0, at) + inserted + text.substring(Math.min(at + removed, text.length()));
    // The library knows no ports.
    IPAddress read =
        new IPAddressString(text.replaceFirst("^([0-9.]+):[0-9]{1,4}$", "$1"), STRICT).getAddress();

    assertThat(call(new IpNormalize(), text))
        .as(text)
        .isEqualTo(read == null ? null : unmapped(read).toCanonicalString());
  }

  @Property(seed = "3")
  void masks(
      @ForAll("addresses") IPAddress address,
      @ForAll @IntRange(max = 32) int v4Bits,
      @ForAll @IntRange(max = 128) int v6Bits)
      throws HiveException {
    IPAddress plain = unmapped(address);
    IPAddress first = plain.toPrefixBlock(plain.isIPv4() ? v4Bits : v6Bits).getLower();

    assertThat(call(new IpMask(), address.toCanonicalString(), v4Bits, v6Bits))
        .isEqualTo(first.withoutPrefixLength().toCanonicalString());
  }

  @Property(seed = "4")
  void prefixes(@ForAll("addresses") IPAddress address, @ForAll @IntRange(min = 1, max = 8) int n)
      throws HiveException {
    IPAddress plain = unmapped(address);
    String expected =
        Stream.of(plain.getSegments())
            .limit(n)
            .map(IPAddressSegment::toString)
            .map(segment -> segment.replace("0x", ""))
            .collect(joining(plain.isIPv4() ? "." : ":"));

    assertThat(call(new IpPrefix(), address.toCanonicalString(), n)).isEqualTo(expected);
  }

  @Property(seed = "5")
  void numbers(@ForAll int bits) throws HiveException {
    IPv4Address address = new IPv4Address(bits);

    assertThat(call(new IpToLong(), address.toString())).isEqualTo(address.longValue());
    assertThat(call(new LongToIp(), address.longValue())).isEqualTo(address.toString());
  }

  @Property(seed = "6", tries = 300)
  void membershipAtAndAroundEachNetworksEdges(@ForAll("networks") List<IPAddress> networks)
      throws HiveException {
    String list = networks.stream().map(IPAddress::toCanonicalString).collect(joining(", "));
    IpIn function = new IpIn();
    ObjectInspector result = Calls.prepareForColumns(function, "", list);
    for (IPAddress network : networks) {
      for (IPAddress probe : edges(network)) {
        assertThat(Calls.evaluate(function, result, probe.toCanonicalString(), list))
            .as("%s in %s", probe, list)
            .isEqualTo(networks.stream().anyMatch(each -> each.contains(unmapped(probe))));
      }
    }
  }

  @Property(seed = "7")
  void kinds(@ForAll("addresses") IPAddress address) throws HiveException {
    IPAddress plain = unmapped(address);
    Object kind = call(new IpKind(), address.toCanonicalString());

    assertThat(kind.equals("loopback")).isEqualTo(plain.isLoopback());
    assertThat(kind.equals("multicast")).isEqualTo(plain.isMulticast());
    assertThat(kind.equals("link_local")).isEqualTo(plain.isLinkLocal() && !plain.isMulticast());
    assertThat(kind.equals("private"))
        .isEqualTo(plain.isIPv4() ? plain.toIPv4().isPrivate() : plain.toIPv6().isUniqueLocal());
  }

  /** Few distinct parts, so that runs of zeros, special ranges and overlaps are common. */
  @Provide
  Arbitrary<IPAddress> addresses() {
    Arbitrary<Integer> octet =
        Arbitraries.oneOf(
            Arbitraries.of(0, 10, 16, 127, 168, 169, 172, 192, 254, 255),
            Arbitraries.integers().between(0, 255));
    Arbitrary<Integer> group =
        Arbitraries.oneOf(
            Arbitraries.just(0),
            Arbitraries.of(0, 1, 0x8000, 0xfd00, 0xfe80, 0xffff),
            Arbitraries.integers().between(0, 0xffff));
    Arbitrary<IPAddress> v4 = octet.list().ofSize(4).map(parts -> new IPv4Address(parts::get));
    Arbitrary<IPAddress> v6 = group.list().ofSize(8).map(parts -> new IPv6Address(parts::get));
    return Arbitraries.oneOf(v4, v6, v6, v4.map(IPAddress::toIPv6));
  }

  @Provide
  Arbitrary<List<IPAddress>> networks() {
    return Combinators.combine(
            addresses().map(AddressPropertiesTest::unmapped),
            Arbitraries.integers().between(0, 128))
        .as(
            (address, bits) ->
                address.toPrefixBlock(address.getBitCount() - bits % (address.getBitCount() + 1)))
        .list()
        .ofMaxSize(20);
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.strings().withChars("019afg:.").ofMaxLength(2);
  }

  private static List<String> spellings(IPAddress address) {
    if (address.isIPv4()) {
      return List.of(address.toString(), address + ":8080");
    }
    return List.of(
        address.toCanonicalString(),
        address.toCompressedString(),
        address.toNormalizedString(),
        address.toFullString().toUpperCase(Locale.ROOT),
        address.toIPv6().toMixedString(),
        "[" + address.toCompressedString() + "]:443",
        address.toCanonicalString() + "%eth0");
  }

  private static List<IPAddress> edges(IPAddress network) {
    IPAddress first = network.getLower().withoutPrefixLength();
    IPAddress last = network.getUpper().withoutPrefixLength();
    List<IPAddress> edges = new ArrayList<>(List.of(first, last));
    if (!first.getValue().equals(BigInteger.ZERO)) {
      edges.add(first.increment(-1));
    }
    if (!last.isMax()) {
      edges.add(last.increment(1));
    }
    return edges;
  }

  private static IPAddress unmapped(IPAddress address) {
    return address.isIPv6() && address.toIPv6().isIPv4Mapped() ? address.toIPv4() : address;
  }

  private static IPAddressStringParameters strict() {
    IPAddressStringParameters.Builder builder =
        new IPAddressStringParameters.Builder()
            .allowEmpty(false)
            .allowSingleSegment(false)
            .allow_inet_aton(false);
    builder.getIPv4AddressParametersBuilder().allowLeadingZeros(false);
    builder.getIPv6AddressParametersBuilder().allowUnlimitedLeadingZeros(false);
    builder
        .getIPv6AddressParametersBuilder()
        .getEmbeddedIPv4AddressParametersBuilder()
        .allowLeadingZeros(false);
    return builder.toParams();
  }
}
