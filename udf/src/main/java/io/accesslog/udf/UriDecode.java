package io.accesslog.udf;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.uri.PercentDecoder;
import io.accesslog.core.uri.RequestTarget;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** A URI with its percent escapes undone. */
@Description(
    name = "uri_decode",
    value = "_FUNC_(s) - s with its %HH escapes undone",
    extended =
        "A + is a space after the first ?, and itself before it. A stray % stays.\n"
            + "Bytes that are not UTF-8 are spelled \\xHH.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('/c++/50%25?q=a+b%26c&off=5%');\n"
            + "  /c++/50%?q=a b&c&off=5%")
@VectorizedExpressions(UriDecode.VectorUriDecode.class)
public final class UriDecode extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    TextArgument text = parameters.text("s");
    ByteSink decoded = new ByteSink();
    return result -> {
      int pathEnd = RequestTarget.pathEnd(text.bytes(), text.start(), text.end());
      decoded.clear();
      PercentDecoder.append(text.bytes(), text.start(), pathEnd, decoded);
      PercentDecoder.appendForm(text.bytes(), pathEnd, text.end(), decoded);
      return result.setRepairedText(decoded);
    };
  }

  public static final class VectorUriDecode extends VectorCall {
    public VectorUriDecode() {
      this(UNSET, UNSET);
    }

    public VectorUriDecode(int text, int output) {
      super(new UriDecode(), text, output);
    }
  }
}
