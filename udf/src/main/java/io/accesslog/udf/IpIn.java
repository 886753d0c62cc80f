package io.accesslog.udf;

import io.accesslog.core.ip.CidrSet;
import io.accesslog.udf.call.AddressArgument;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Result;
import io.accesslog.udf.call.Setting;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** Whether an address lies in any of a list of networks. */
@Description(
    name = "ip_in",
    value = "_FUNC_(ip, cidrs) - Whether an IP address is in any of the networks",
    extended =
        "cidrs holds CIDRs and single addresses, separated by commas or white space.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('10.1.2.3', '10.0.0.0/8, fd00::/8');\n"
            + "  true")
@VectorizedExpressions({IpIn.VectorIpIn.class, IpIn.VectorIpInFilter.class})
public final class IpIn extends LogFunction {
  @Override
  protected Result.Type resultType() {
    return Result.Type.BOOLEAN;
  }

  @Override
  protected Body define(Parameters parameters) {
    AddressArgument ip = parameters.address("ip");
    Setting<CidrSet> networks = parameters.setting("cidrs", CidrSet::parse);
    return result -> result.setBoolean(networks.get().contains(ip.get()));
  }

  public static final class VectorIpIn extends VectorCall {
    public VectorIpIn() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorIpIn(int ip, Object cidrs, int output) {
      super(new IpIn(), ip, output, cidrs);
    }
  }

  public static final class VectorIpInFilter extends VectorCall {
    public VectorIpInFilter() {
      this(UNSET, UNSET);
    }

    public VectorIpInFilter(int ip, Object cidrs) {
      super(new IpIn(), ip, UNSET, cidrs);
    }

    @Override
    protected boolean isFilter() {
      return true;
    }
  }
}
