package io.accesslog.udf;

import io.accesslog.core.ip.AddressKind;
import io.accesslog.core.ip.CidrSet;
import io.accesslog.core.ip.IpAddress;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Setting;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/**
 * The client behind a chain of proxies. A client can write anything into X-Forwarded-For, so a hop
 * is believed only when the one to its right is a trusted proxy.
 */
@Description(
    name = "client_ip",
    value = "_FUNC_(remote_addr[, xff[, trusted]]) - The address of the client behind proxies",
    extended =
        "Walks left from remote_addr through xff to the first hop that is no trusted proxy,\n"
            + "else the leftmost. Private and loopback hops are trusted; trusted adds CIDRs.\n"
            + "The result is NULL if that hop is not an address. remote_addr may be a list too.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('10.0.0.2', '192.0.2.66, 203.0.113.9, 10.0.0.1');\n"
            + "  203.0.113.9\n"
            + "  > SELECT _FUNC_('10.0.0.2', '192.0.2.66, 203.0.113.9', '203.0.113.0/24');\n"
            + "  192.0.2.66")
@VectorizedExpressions({
  ClientIp.VectorClientIpList.class,
  ClientIp.VectorClientIp.class,
  ClientIp.VectorClientIpTrusted.class
})
public final class ClientIp extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    TextArgument remote = parameters.text("remote_addr");
    TextArgument forwarded = parameters.optionalText("xff");
    Setting<CidrSet> trusted = parameters.optionalSetting("trusted", CidrSet::parse, "");
    IpAddress hop = new IpAddress();
    return result -> {
      // Traefik logs the whole header in place of the peer, so remote_addr may be a list too.
      Stop stop = walkLeft(remote, trusted.get(), hop, Stop.NO_HOP);
      if (stop == Stop.PROXY) {
        stop = walkLeft(forwarded, trusted.get(), hop, stop);
      }
      return (stop == Stop.CLIENT || stop == Stop.PROXY) && result.setAddress(hop);
    };
  }

  /** Where a walk ends. */
  private enum Stop {
    NO_HOP,
    NO_ADDRESS,
    PROXY,
    CLIENT
  }

  /** Moves {@code hop} along a list for as long as it is a proxy. An empty list changes nothing. */
  private static Stop walkLeft(TextArgument list, CidrSet trusted, IpAddress hop, Stop before) {
    byte[] bytes = list.bytes();
    Stop stop = before;
    for (int end = list.end(); end > list.start(); ) {
      int start = end;
      while (start > list.start() && !isSeparator(bytes[start - 1])) {
        start--;
      }
      boolean absent = start == end || (start + 1 == end && bytes[start] == '-');
      if (!absent) {
        if (!hop.parse(bytes, start, end)) {
          return Stop.NO_ADDRESS;
        }
        if (!isProxy(hop, trusted)) {
          return Stop.CLIENT;
        }
        stop = Stop.PROXY;
      }
      end = start - 1;
    }
    return stop;
  }

  private static boolean isProxy(IpAddress hop, CidrSet trusted) {
    return AddressKind.isPrivateOrLoopback(hop) || trusted.contains(hop);
  }

  /** IIS logs each space as a plus. */
  private static boolean isSeparator(byte b) {
    return b == ',' || b == ' ' || b == '\t' || b == '+';
  }

  public static final class VectorClientIpList extends VectorCall {
    public VectorClientIpList() {
      this(UNSET, UNSET);
    }

    public VectorClientIpList(int remote, int output) {
      super(new ClientIp(), remote, output);
    }
  }

  public static final class VectorClientIp extends VectorCall {
    public VectorClientIp() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorClientIp(int remote, int xff, int output) {
      super(new ClientIp(), new int[] {remote, xff}, output);
    }
  }

  public static final class VectorClientIpTrusted extends VectorCall {
    public VectorClientIpTrusted() {
      this(UNSET, UNSET, UNSET, UNSET);
    }

    public VectorClientIpTrusted(int remote, int xff, Object trusted, int output) {
      super(new ClientIp(), new int[] {remote, xff}, output, trusted);
    }
  }
}
