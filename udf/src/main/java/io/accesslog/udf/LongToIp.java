package io.accesslog.udf;

import io.accesslog.core.ip.IpAddress;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.IntegerArgument;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** A number as an IPv4 address. */
@Description(
    name = "long_to_ip",
    value = "_FUNC_(n) - The IPv4 address for a number from 0 to 4294967295, else NULL",
    extended = "Example:\n" + "  > SELECT _FUNC_(16909060);\n" + "  1.2.3.4")
@VectorizedExpressions(LongToIp.VectorLongToIp.class)
public final class LongToIp extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    IntegerArgument number = parameters.integer("n");
    IpAddress address = new IpAddress();
    return result -> {
      address.setV4(number.intValue());
      return address.v4() == number.value() && result.setAddress(address);
    };
  }

  public static final class VectorLongToIp extends VectorCall {
    public VectorLongToIp() {
      this(UNSET, UNSET);
    }

    public VectorLongToIp(int n, int output) {
      super(new LongToIp(), n, output);
    }
  }
}
