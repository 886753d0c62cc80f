package io.accesslog.udf;

import io.accesslog.udf.call.AddressArgument;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Result;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** An IPv4 address as a number. */
@Description(
    name = "ip_to_long",
    value = "_FUNC_(ip) - An IPv4 address as a BIGINT; NULL for IPv6",
    extended = "Example:\n" + "  > SELECT _FUNC_('1.2.3.4');\n" + "  16909060")
@VectorizedExpressions(IpToLong.VectorIpToLong.class)
public final class IpToLong extends LogFunction {
  @Override
  protected Result.Type resultType() {
    return Result.Type.BIGINT;
  }

  @Override
  protected Body define(Parameters parameters) {
    AddressArgument ip = parameters.address("ip");
    return result -> ip.get().isV4() && result.setLong(ip.get().v4());
  }

  public static final class VectorIpToLong extends VectorCall {
    public VectorIpToLong() {
      this(UNSET, UNSET);
    }

    public VectorIpToLong(int ip, int output) {
      super(new IpToLong(), ip, output);
    }
  }
}
