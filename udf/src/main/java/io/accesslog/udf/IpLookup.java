package io.accesslog.udf;

import io.accesslog.udf.call.AddressArgument;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Setting;
import io.accesslog.udf.call.VectorCall;
import io.accesslog.udf.geo.GeoDatabase;
import io.accesslog.udf.geo.RecordPath;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** A value from a MaxMind database, such as an address's country. */
@Description(
    name = "ip_lookup",
    value = "_FUNC_(ip, mmdb_uri, path) - A value for an IP address from a MaxMind DB file",
    extended =
        "mmdb_uri is any URI that Hadoop can read on every node. path is keys and list\n"
            + "positions joined by dots, such as subdivisions.0.iso_code. The value is a STRING.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('203.0.113.9', 'hdfs:///geo/city.mmdb', 'country.iso_code');\n"
            + "  SE")
@VectorizedExpressions(IpLookup.VectorIpLookup.class)
public final class IpLookup extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    AddressArgument ip = parameters.address("ip");
    Setting<GeoDatabase> database = parameters.setting("mmdb_uri", GeoDatabase::new);
    Setting<RecordPath> path = parameters.setting("path", RecordPath::new);
    return result -> {
      byte[] value = database.get().find(ip.get(), path.get());
      return value != null && result.setText(value);
    };
  }

  public static final class VectorIpLookup extends VectorCall {
    public VectorIpLookup() {
      this(UNSET, UNSET, UNSET, UNSET);
    }

    public VectorIpLookup(int ip, Object uri, Object path, int output) {
      super(new IpLookup(), ip, output, uri, path);
    }
  }
}
