package io.accesslog.udf;

import io.accesslog.core.agent.AgentCache;
import io.accesslog.udf.agent.AgentPart;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Setting;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** The browser, system or device that a user agent names. */
@Description(
    name = "ua_part",
    value = "_FUNC_(ua, part) - The browser, browser_version, os, os_version or device",
    extended =
        "Names are those of ua-parser. The result is NULL where it finds none.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('Mozilla/5.0 (Windows NT 10.0) Gecko/20100101 Firefox/128.0', 'os');\n"
            + "  Windows\n"
            + "  > SELECT _FUNC_('curl/8.5.0', 'browser_version');\n"
            + "  8.5.0")
@VectorizedExpressions(UaPart.VectorUaPart.class)
public final class UaPart extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    TextArgument agent = parameters.text("ua");
    Map<AgentPart, AgentCache<byte[]>> caches = new EnumMap<>(AgentPart.class);
    Setting<AgentCache<byte[]>> values =
        parameters.setting(
            "part", name -> caches.computeIfAbsent(AgentPart.named(name), AgentPart::newCache));
    return result -> {
      byte[] value = values.get().get(agent.bytes(), agent.start(), agent.end());
      return value.length > 0 && result.setText(value);
    };
  }

  public static final class VectorUaPart extends VectorCall {
    public VectorUaPart() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorUaPart(int agent, Object part, int output) {
      super(new UaPart(), agent, output, part);
    }
  }
}
