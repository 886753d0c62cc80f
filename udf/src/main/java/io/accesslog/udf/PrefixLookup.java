package io.accesslog.udf;

import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.MapSetting;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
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
@VectorizedExpressions({
  PrefixLookup.VectorPrefixLookup.class,
  PrefixLookup.VectorPrefixLookupDefault.class,
  PrefixLookup.VectorPrefixLookupDefaultColumn.class
})
public final class PrefixLookup extends LogFunction {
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

  public static final class VectorPrefixLookup extends VectorCall {
    public VectorPrefixLookup() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorPrefixLookup(int text, int map, int output) {
      super(new PrefixLookup(), new int[] {text, map}, output);
    }
  }

  public static final class VectorPrefixLookupDefault extends VectorCall {
    public VectorPrefixLookupDefault() {
      this(UNSET, UNSET, UNSET, UNSET);
    }

    public VectorPrefixLookupDefault(int text, int map, Object fallback, int output) {
      super(new PrefixLookup(), new int[] {text, map}, output, fallback);
    }
  }

  public static final class VectorPrefixLookupDefaultColumn extends VectorCall {
    public VectorPrefixLookupDefaultColumn() {
      this(UNSET, UNSET, UNSET, UNSET);
    }

    public VectorPrefixLookupDefaultColumn(int text, int map, int fallback, int output) {
      super(new PrefixLookup(), new int[] {text, map, fallback}, output);
    }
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
