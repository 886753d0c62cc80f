package io.accesslog.udf;

import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.MapSetting;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Result;
import io.accesslog.udf.call.TextArgument;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The value of the longest key that a string starts with. */
@Description(
    name = "prefix_lookup",
    value = "_FUNC_(s, map[, default]) - The value of the longest key that s starts with",
    extended =
        "Without such a key the result is default, or NULL. Keys and values are strings.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('13881234567', map('138', 'china', '1388', 'beijing'));\n"
            + "  beijing\n"
            + "  > SELECT _FUNC_('555', map('138', 'china'), 'unknown');\n"
            + "  unknown")
public final class PrefixLookup extends LogFunction {
  @Override
  protected Result.Type resultType() {
    return Result.Type.STRING;
  }

  @Override
  protected Body define(Parameters parameters) {
    TextArgument text = parameters.text("s");
    MapSetting<PrefixTable> table = parameters.map("map", PrefixTable::new);
    TextArgument fallback = parameters.optionalText("default");
    return result -> {
      Text value = table.get().find(text.bytes(), text.start(), text.end());
      return value != null
          ? result.setText(value.getBytes(), 0, value.getLength())
          : fallback.isPresent()
              && result.setText(fallback.bytes(), fallback.start(), fallback.end());
    };
  }

  private static final class PrefixTable {
    private final Map<Text, Text> entries;
    private final int[] keyLengths;
    private final Text prefix = new Text();

    PrefixTable(Map<Text, Text> entries) {
      this.entries = entries;
      this.keyLengths =
          entries.keySet().stream().mapToInt(Text::getLength).distinct().sorted().toArray();
    }

    @Nullable Text find(byte[] bytes, int start, int end) {
      for (int i = keyLengths.length - 1; i >= 0; i--) {
        if (keyLengths[i] <= end - start) {
          prefix.set(bytes, start, keyLengths[i]);
          Text value = entries.get(prefix);
          if (value != null) {
            return value;
          }
        }
      }
      return null;
    }
  }
}
