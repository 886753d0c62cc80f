package io.accesslog.udf;

import io.accesslog.core.text.ByteSink;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.Setting;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** A stand-in for a value, which can be counted and joined but not traced without the key. */
@Description(
    name = "pseudonym",
    value = "_FUNC_(s, key_uri) - 32 hex digits of the HMAC-SHA-256 of s",
    extended =
        "The key is all the bytes of a file, at least 16. key_uri is any URI that Hadoop can read\n"
            + "on every node.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('203.0.113.9', 'hdfs:///keys/lake.key');\n"
            + "  ed49ea859ed925eae419ab313f0061a4")
@VectorizedExpressions(Pseudonym.VectorPseudonym.class)
public final class Pseudonym extends LogFunction {
  private static final int KEPT_BYTES = 16;

  @Override
  protected Body define(Parameters parameters) {
    TextArgument text = parameters.text("s");
    Setting<KeyedHash> hash = parameters.setting("key_uri", KeyedHash::new);
    return result -> {
      appendHex(hash.get().of(text.bytes(), text.start(), text.end()), result.beginText());
      return result.endText();
    };
  }

  private static void appendHex(byte[] hash, ByteSink out) {
    byte[] digits = out.reserve(2 * KEPT_BYTES);
    int at = out.length();
    for (int i = 0; i < KEPT_BYTES; i++) {
      digits[at++] = hexDigit(hash[i] >> 4);
      digits[at++] = hexDigit(hash[i]);
    }
    out.setLength(at);
  }

  private static byte hexDigit(int bits) {
    return (byte) "0123456789abcdef".charAt(bits & 15);
  }

  public static final class VectorPseudonym extends VectorCall {
    public VectorPseudonym() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorPseudonym(int text, Object keyUri, int output) {
      super(new Pseudonym(), text, output, keyUri);
    }
  }
}
