package io.accesslog.udf;

import io.accesslog.core.ip.AddressKind;
import io.accesslog.udf.call.AddressArgument;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.Labels;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** What an address is for. */
@Description(
    name = "ip_kind",
    value = "_FUNC_(ip) - public, private, loopback, link_local, multicast or reserved",
    extended =
        "private is RFC 1918 and fc00::/7. Documentation ranges and 100.64.0.0/10 are reserved.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('192.168.0.7');\n"
            + "  private")
@VectorizedExpressions(IpKind.VectorIpKind.class)
public final class IpKind extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    AddressArgument ip = parameters.address("ip");
    Labels<AddressKind> labels = new Labels<>(AddressKind.values());
    return result -> result.setText(labels.of(AddressKind.of(ip.get())));
  }

  public static final class VectorIpKind extends VectorCall {
    public VectorIpKind() {
      this(UNSET, UNSET);
    }

    public VectorIpKind(int ip, int output) {
      super(new IpKind(), ip, output);
    }
  }
}
