package io.accesslog.udf;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.uri.UriParts;
import io.accesslog.udf.call.Body;
import io.accesslog.udf.call.LogFunction;
import io.accesslog.udf.call.Parameters;
import io.accesslog.udf.call.TextArgument;
import io.accesslog.udf.call.VectorCall;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;

/** A URI's path with its identifiers taken out, to group requests by. */
@Description(
    name = "uri_route",
    value = "_FUNC_(uri) - The path of a URI, with {id} for each segment that is an identifier",
    extended =
        "An identifier is a number, a UUID, or 16 or more hexadecimal digits.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_('/users/42/cart?x=1');\n"
            + "  /users/{id}/cart")
@VectorizedExpressions(UriRoute.VectorUriRoute.class)
public final class UriRoute extends LogFunction {
  private static final byte[] PLACEHOLDER = {'{', 'i', 'd', '}'};
  private static final String UUID = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  private static final int SHORTEST_HEX = 16;

  @Override
  protected Body define(Parameters parameters) {
    TextArgument text = parameters.text("uri");
    UriParts uri = new UriParts();
    return result -> {
      uri.split(text.bytes(), text.start(), text.end());
      appendRoute(text.bytes(), uri.pathStart(), uri.pathEnd(), result.beginText());
      return result.endText();
    };
  }

  private static void appendRoute(byte[] bytes, int start, int end, ByteSink route) {
    if (start == end) {
      route.append('/');
    }
    int copied = start;
    for (int segment = start; segment < end; ) {
      int segmentEnd = Bytes.indexOf(bytes, segment, end, '/');
      if (isIdentifier(bytes, segment, segmentEnd)) {
        route.append(bytes, copied, segment);
        route.append(PLACEHOLDER, 0, PLACEHOLDER.length);
        copied = segmentEnd;
      }
      segment = segmentEnd + 1;
    }
    route.append(bytes, copied, end);
  }

  private static boolean isIdentifier(byte[] bytes, int start, int end) {
    if (end - start < SHORTEST_HEX) {
      return start < end && Bytes.skipDigits(bytes, start, end) == end;
    }
    boolean uuid = end - start == UUID.length() && bytes[start + UUID.indexOf('-')] == '-';
    for (int i = start; i < end; i++) {
      boolean dash = uuid && UUID.charAt(i - start) == '-';
      if (dash ? bytes[i] != '-' : Bytes.hexValue(bytes[i]) < 0) {
        return false;
      }
    }
    return true;
  }

  public static final class VectorUriRoute extends VectorCall {
    public VectorUriRoute() {
      this(UNSET, UNSET);
    }

    public VectorUriRoute(int uri, int output) {
      super(new UriRoute(), uri, output);
    }
  }
}
