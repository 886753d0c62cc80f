package io.accesslog.benchmarks.rivals;

import static java.util.Objects.requireNonNull;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import nl.basjes.parse.core.Parser;
import nl.basjes.parse.core.exceptions.DissectionFailure;
import nl.basjes.parse.core.exceptions.InvalidDissectorException;
import nl.basjes.parse.core.exceptions.MissingDissectorsException;
import nl.basjes.parse.httpdlog.HttpdLoglineParser;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** logparser behind the thinnest SerDe: whole fields only, none dissected further. */
public final class LogparserSerDe extends AbstractSerDe {
  private static final String ADDRESS = "IP:connection.client.host";
  private static final String USER = "STRING:connection.client.user";
  private static final String TIME = "TIME.STAMP:request.receive.time";
  private static final String REQUEST = "HTTP.FIRSTLINE:request.firstline";
  private static final String STATUS = "STRING:request.status.last";
  private static final String BYTES = "BYTES:response.body.bytes";
  private static final String REFERER = "HTTP.URI:request.referer";
  private static final String AGENT = "HTTP.USERAGENT:request.user-agent";
  private static final String FORWARDED = "HTTP.HEADER:request.header.x_forwarded_for";

  private final Parser<Row> parser;
  private final Row row;
  private final ObjectInspector inspector;

  /** What logparser fills, through a setter. */
  public static final class Row {
    private final Map<String, Integer> positions = new HashMap<>();
    private final @Nullable String[] values;

    private Row(List<String> fields) {
      fields.forEach(field -> positions.put(field, positions.size()));
      values = new String[fields.size()];
    }

    public void set(String field, @Nullable String value) {
      values[requireNonNull(positions.get(field))] = value;
    }
  }

  private LogparserSerDe(String format, String... fields) {
    List<String> names = List.of(fields);
    row = new Row(names);
    parser = new HttpdLoglineParser<>(Row.class, format);
    try {
      parser.addParseTarget(Row.class.getMethod("set", String.class, String.class), names);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("Row.set is missing", e);
    }
    inspector =
        ObjectInspectorFactory.getStandardStructObjectInspector(
            names, Collections.nCopies(names.size(), javaStringObjectInspector));
  }

  public static Optional<AbstractSerDe> of(String preset) {
    return Optional.ofNullable(
        switch (preset) {
          case "nginx_quoted" ->
              new LogparserSerDe(
                  """
                  "$remote_addr" "$remote_user" "$time_local" "$request" "$status" "$body_bytes_sent" \
                  $request_body "$http_referer" "$http_user_agent" "$http_x_forwarded_for" "$host"\
                  """,
                  ADDRESS,
                  USER,
                  TIME,
                  REQUEST,
                  STATUS,
                  BYTES,
                  "NOT_IMPLEMENTED:nginx_parameter_not_intended_for_logging__request_body",
                  REFERER,
                  AGENT,
                  FORWARDED,
                  "STRING:connection.server.name");
          case "nginx_main" ->
              new LogparserSerDe(
                  """
                  $remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent \
                  "$http_referer" "$http_user_agent" "$http_x_forwarded_for"\
                  """,
                  ADDRESS,
                  USER,
                  TIME,
                  REQUEST,
                  STATUS,
                  BYTES,
                  REFERER,
                  AGENT,
                  FORWARDED);
          case "combined" ->
              new LogparserSerDe(
                  "combined",
                  ADDRESS,
                  "NUMBER:connection.client.logname",
                  USER,
                  TIME,
                  REQUEST,
                  STATUS,
                  "BYTESCLF:response.body.bytes",
                  REFERER,
                  AGENT);
          default -> null;
        });
  }

  @Override
  public @Nullable Object deserialize(Writable line) throws SerDeException {
    Arrays.fill(row.values, null);
    try {
      return parser.parse(row, line.toString()).values;
    } catch (DissectionFailure badLine) {
      return null;
    } catch (InvalidDissectorException | MissingDissectorsException e) {
      throw new SerDeException(e);
    }
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return inspector;
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return Text.class;
  }
}
