package io.accesslog.udf;

import io.accesslog.core.ip.IpFormatter;
import io.accesslog.udf.call.AddressArgument;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.IntegerArgument;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** The first octets or groups of an address. */
@Description(
    name = "ip_prefix",
    value = "_FUNC_(ip[, n]) - The first n octets or groups of an IP address",
    extended =
        "n is 1 to 8, and 2 by default. An IPv4 address has at most 4 to give.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('203.0.113.9');\n"
            + "  203.0\n"
            + "  > SELECT _FUNC_('2001:0DB8::1', 3);\n"
            + "  2001:db8:0")
@VectorizedExpressions({IpPrefix.VectorIpPrefix.class, IpPrefix.VectorIpPrefixN.class})
public final class IpPrefix extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    AddressArgument ip = parameters.address("ip");
    IntegerArgument count = parameters.optionalInteger("n", 1, 8, 2);
    return result -> {
      IpFormatter.appendPrefix(ip.get(), count.intValue(), result.beginText());
      return result.endText();
    };
  }

  public static final class VectorIpPrefix extends VectorCall {
    public VectorIpPrefix() {
      this(UNSET, UNSET);
    }

    public VectorIpPrefix(int ip, int output) {
      super(new IpPrefix(), ip, output);
    }
  }

  public static final class VectorIpPrefixN extends VectorCall {
    public VectorIpPrefixN() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorIpPrefixN(int ip, Object n, int output) {
      super(new IpPrefix(), ip, output, n);
    }
  }
}
