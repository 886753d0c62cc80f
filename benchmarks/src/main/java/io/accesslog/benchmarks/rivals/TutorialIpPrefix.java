package io.accesslog.benchmarks.rivals;

import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The tutorial's way to the first two octets: through {@code String.split}. NULL for IPv6. */
@SuppressWarnings("deprecation") // The old UDF base class is part of what is measured.
public final class TutorialIpPrefix extends UDF {
  public @Nullable Text evaluate(@Nullable Text address) {
    if (address == null) {
      return null;
    }
    String[] octets = address.toString().split("\\.", -1);
    return octets.length == 4 ? new Text(octets[0] + "." + octets[1]) : null;
  }
}
