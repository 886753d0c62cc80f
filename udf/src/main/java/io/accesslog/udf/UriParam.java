package io.accesslog.udf;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.uri.PercentDecoder;
import io.accesslog.core.uri.QueryCursor;
import io.accesslog.core.uri.UriParts;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.io.WritableComparator;

/** One parameter of a URI's query. */
@Description(
    name = "uri_param",
    value = "_FUNC_(uri, name) - The first query parameter of that name, decoded",
    extended =
        "uri is relative, absolute or a whole request line. A name without = has an empty value.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('/search?q=red+shoes%21&q=2', 'q');\n"
            + "  red shoes!")
@VectorizedExpressions(UriParam.VectorUriParam.class)
public final class UriParam extends LogFunction {
  @Override
  protected Body define(Parameters parameters) {
    TextArgument text = parameters.text("uri");
    TextArgument name = parameters.name("name");
    UriParts uri = new UriParts();
    QueryCursor query = new QueryCursor();
    ByteSink decoded = new ByteSink();
    return result -> {
      uri.split(text.bytes(), text.start(), text.end());
      query.reset(text.bytes(), uri.pathEnd() + 1, uri.queryEnd());
      while (query.next()) {
        if (isNamed(query, name, decoded)) {
          decoded.clear();
          PercentDecoder.appendForm(query.bytes(), query.valueStart(), query.valueEnd(), decoded);
          return result.setRepairedText(decoded);
        }
      }
      return false;
    };
  }

  private static boolean isNamed(QueryCursor query, TextArgument name, ByteSink scratch) {
    scratch.clear();
    PercentDecoder.appendForm(query.bytes(), query.nameStart(), query.nameEnd(), scratch);
    int length = name.end() - name.start();
    return scratch.length() == length
        && WritableComparator.compareBytes(
                scratch.array(), 0, length, name.bytes(), name.start(), length)
            == 0;
  }

  public static final class VectorUriParam extends VectorCall {
    public VectorUriParam() {
      this(UNSET, UNSET, UNSET);
    }

    public VectorUriParam(int uri, Object name, int output) {
      super(new UriParam(), uri, output, name);
    }
  }
}
