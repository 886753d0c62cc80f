package io.accesslog.core.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.accesslog.core.schema.Column;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Holds one template's rows against what Jackson makes of the same lines. */
final class JsonOracle {
  static final String LONG_KEY = "a_key_that_is_longer_than_three_words";

  private static final String MEMBERS =
      "\"a\":\"$a\",\"status\":$status,\"n\":{\"a\":\"$n_a\",\"n\":{\"b\":\"$n_n_b\"}},"
          + "\"time\":$request_time,\""
          + LONG_KEY
          + "\":\"$long\",\"b\":$b}";
  private static final Map<List<String>, String> COLUMNS =
      Map.of(
          List.of("a"), "a",
          List.of("status"), "status",
          List.of("n", "a"), "n_a",
          List.of("n", "n", "b"), "n_n_b",
          List.of("time"), "request_time",
          List.of(LONG_KEY), "long",
          List.of("b"), "b");
  private static final Set<List<String>> OBJECTS = Set.of(List.of("n"), List.of("n", "n"));

  /** No line starts with this key, so none is the second template letter for letter. */
  private static final String UNSEEN = "unseen-key";

  static final Schema AS_WRITTEN = table("{" + MEMBERS);
  static final Schema BY_KEY = table("{\"" + UNSEEN + "\":1," + MEMBERS);

  private static final JsonFactory JACKSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(64).maxNumberLength(1 << 20).build())
          .build();

  private final RowReader asWritten = new RowReader(AS_WRITTEN);
  private final RowReader byKey = new RowReader(BY_KEY);

  // What Jackson found in the current line.
  private final Map<String, Object> values = new HashMap<>();
  private final Set<List<String>> seen = new HashSet<>();
  private final Set<String> unsure = new HashSet<>();
  private boolean mustBeBad;
  private boolean mayBeBad;

  /** Returns whether the line is good. The readers live on, so earlier lines must not matter. */
  boolean check(String line) {
    if (!line.startsWith("{") || line.contains(UNSEEN) || line.matches("(?s).*[\r\n].*")) {
      return false;
    }
    boolean isJson = parse(line);
    if (isJson) {
      compare(line, AS_WRITTEN, asWritten);
    }
    mustBeBad |= !isJson;
    return compare(line, BY_KEY, byKey);
  }

  private boolean compare(String line, Schema table, RowReader reader) {
    byte[] bytes = line.getBytes(UTF_8);
    boolean good = reader.read(bytes, 0, bytes.length) == LineKind.GOOD;
    Map<String, String> row = Rows.current(table, reader);
    require(good ? !mustBeBad : mustBeBad || mayBeBad, line, row);
    for (String column : good ? COLUMNS.values() : List.<String>of()) {
      String found = row.get(column);
      boolean same =
          unsure.contains(column)
              || (values.get(column) instanceof BigDecimal number
                  ? found != null
                      && found.matches("[-+]?\\d+(\\.\\d+)?")
                      && new BigDecimal(found).compareTo(number) == 0
                  : Objects.equals(
                      values.get(column),
                      found == null ? null : new String(found.getBytes(ISO_8859_1), UTF_8)));
      require(same, line, row);
    }
    return good;
  }

  private boolean parse(String line) {
    values.clear();
    seen.clear();
    unsure.clear();
    mustBeBad = false;
    mayBeBad = false;
    try (JsonParser parser = JACKSON.createParser(line.toCharArray())) {
      parser.nextToken();
      object(parser, List.of(), line);
      mustBeBad |= seen.stream().noneMatch(COLUMNS::containsKey);
      return parser.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  private void object(JsonParser parser, List<String> parent, String line) throws IOException {
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      List<String> path = Stream.concat(parent.stream(), Stream.of(parser.currentName())).toList();
      mustBeBad |= !seen.add(path) && (COLUMNS.containsKey(path) || OBJECTS.contains(path));
      JsonToken token = parser.nextToken();
      String column = COLUMNS.get(path);
      if (token == JsonToken.START_OBJECT && OBJECTS.contains(path)) {
        object(parser, path, line);
      } else if (column == null || token == JsonToken.VALUE_NULL) {
        parser.skipChildren();
      } else if (column.equals("status") || column.equals("request_time")) {
        number(parser, column, line);
      } else {
        text(parser, column, line);
      }
    }
  }

  private void text(JsonParser parser, String column, String line) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    if (parser.currentToken().isScalarValue()) {
      boolean missing = line.startsWith("\"\"", start) || line.startsWith("\"-\"", start);
      values.put(column, missing ? null : parser.getText());
      if (!UTF_8.newEncoder().canEncode(parser.getText())) {
        unsure.add(column);
      }
      return;
    }
    boolean isList = parser.currentToken() == JsonToken.START_ARRAY && !column.equals("b");
    parser.skipChildren();
    String json = line.substring(start, (int) parser.currentLocation().getCharOffset());
    if (isList && json.matches("\\[\"\\w+\"(,\"\\w+\")*\\]")) {
      values.put(column, json.replaceAll("[\\[\\]\"]", ""));
    } else if (isList) {
      unsure.add(column);
    } else {
      values.put(column, json);
    }
  }

  private void number(JsonParser parser, String column, String line) throws IOException {
    JsonToken token = parser.currentToken();
    String text = parser.getText();
    parser.skipChildren();
    boolean spelledOut = token != JsonToken.VALUE_STRING || !line.contains("\\u00");
    if (spelledOut && text.matches("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?")) {
      BigDecimal number = new BigDecimal(text);
      values.put(column, number);
      mustBeBad |= column.equals("status") && number.stripTrailingZeros().scale() > 0;
    } else if (token.isBoolean() || token == JsonToken.START_OBJECT) {
      mustBeBad = true;
    } else if (!text.isEmpty()) {
      // A dash, a duration, a huge exponent or an array of one.
      unsure.add(column);
      mayBeBad = true;
      mustBeBad |= text.matches(".*[a-df-gi-lo-rv-z].*");
    }
  }

  private void require(boolean holds, String line, Map<String, String> row) {
    if (!holds) {
      throw new AssertionError(
          line + " gave " + row + ", but Jackson " + (mustBeBad ? "refuses it" : "has " + values));
    }
  }

  private static Schema table(String template) {
    List<Column> columns = new ArrayList<>();
    COLUMNS.values().forEach(name -> columns.add(new Column(name, "string", "")));
    columns.add(new Column("parse_error", "string", ""));
    return Schema.of(TableSpec.of(Map.of("log.format", template, "log.escape", "json")), columns);
  }
}
