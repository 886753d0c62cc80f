package io.accesslog.udf;

import io.accesslog.udf.call.AddressArgument;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** The one spelling of an address. */
@Description(
    name = "ip_normalize",
    value = "_FUNC_(ip) - An IP address in its standard form, with no port, brackets or zone",
    extended =
        "IPv6 is written as RFC 5952 says, and an IPv4-mapped address as IPv4.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('[2001:0DB8:0:0:0:0:0:1]:443');\n"
            + "  2001:db8::1\n"
            + "  > SELECT _FUNC_('::ffff:1.2.3.4');\n"
            + "  1.2.3.4")
@VectorizedExpressions(IpNormalize.VectorIpNormalize.class)
public final class IpNormalize extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    AddressArgument ip = parameters.address("ip");
    return result -> result.setAddress(ip.get());
  }

  public static final class VectorIpNormalize extends VectorCall {
    public VectorIpNormalize() {
      this(UNSET, UNSET);
    }

    public VectorIpNormalize(int ip, int output) {
      super(new IpNormalize(), ip, output);
    }
  }
}
