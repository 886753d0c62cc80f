package io.accesslog.core.schema;

import io.accesslog.core.field.Source;
import io.accesslog.core.field.Sources;
import io.accesslog.core.format.Format;
import io.accesslog.core.format.Presets;
import io.accesslog.core.format.SpecException;
import io.accesslog.core.match.LinePattern;
import io.accesslog.core.match.regex.RegexPattern;
import io.accesslog.core.match.wrap.Prefixes;
import io.accesslog.core.text.Escape;
import io.accesslog.core.time.ZoneClock;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's properties, checked and compiled. Immutable. */
public final class TableSpec {
  private static final String FORMAT = "log.format";
  private static final String COLUMNS = "log.columns";
  private static final String ESCAPE = "log.escape";
  private static final String PREFIX = "log.prefix";
  private static final String TIMEZONE = "log.timezone";
  private static final String MALFORMED = "log.malformed";
  private static final String ENCODING = "serialization.encoding";
  private static final String REGEX = "input.regex";
  private static final String IGNORE_CASE = "input.regex.case.insensitive";
  private static final Pattern MORE_FORMATS = Pattern.compile("log\\.format\\.([2-9]|[1-9]\\d)");

  /** Every property, with {@code log.format.2} standing for those up to 99. */
  public static final List<String> PROPERTIES =
      Collections.unmodifiableList(
          Arrays.asList(
              FORMAT,
              FORMAT + ".2",
              COLUMNS,
              ESCAPE,
              PREFIX,
              TIMEZONE,
              MALFORMED,
              ENCODING,
              REGEX,
              IGNORE_CASE));

  private final Map<String, String> properties = new TreeMap<>();

  private final List<LinePattern> patterns = new ArrayList<>();
  private final Charset charset;
  private final ZoneClock zone;
  private final Prefixes prefixes;
  private final boolean failsOnMalformed;

  /** The text of {@code input.regex}, if that reads the table. */
  final @Nullable String regex;

  final List<String> columnFields = new ArrayList<>();

  private TableSpec(Map<String, String> all) {
    all.forEach(this::accept);
    charset = charset(properties.getOrDefault(ENCODING, "UTF-8").trim());
    zone = properties.containsKey(TIMEZONE) ? zone(word(TIMEZONE, "")) : ZoneClock.UTC;
    Escape escape = properties.containsKey(ESCAPE) ? Format.escapeNamed(word(ESCAPE, "")) : null;
    failsOnMalformed = choice(MALFORMED, "fail", "null");
    regex = properties.containsKey(FORMAT) ? null : properties.get(REGEX);
    if (regex != null) {
      boolean ignoreCase = word(IGNORE_CASE, "").equalsIgnoreCase("true");
      patterns.add(
          new RegexPattern(regex, ignoreCase, escape != null ? escape : Escape.DEFAULT, charset));
    }
    String usualPrefix = "";
    for (String text : formats(regex != null)) {
      CompiledFormat compiled = CompiledFormat.of(text, escape, charset);
      patterns.add(compiled.pattern);
      usualPrefix = usualPrefix.isEmpty() ? compiled.format.prefix() : usualPrefix;
    }
    prefixes = new Prefixes(word(PREFIX, usualPrefix));
    if (properties.containsKey(COLUMNS)) {
      for (String field : word(COLUMNS, "").split(",", -1)) {
        columnFields.add(field.trim().toLowerCase(Locale.ROOT));
      }
    }
  }

  /** Throws {@link SpecException} for a property that is wrong. Foreign ones are ignored. */
  public static TableSpec of(Map<String, String> properties) {
    return new TableSpec(properties);
  }

  public static boolean isProperty(String key) {
    return PROPERTIES.contains(key) || MORE_FORMATS.matcher(key).matches();
  }

  /** The columns of a table that declares none. */
  public List<Column> naturalColumns() {
    if (regex != null) {
      throw new SpecException("A table with input.regex needs a column for each group.");
    }
    Sources offered = withFields(columnFields).sources();
    List<Column> columns = new ArrayList<>();
    for (String name : columnFields.isEmpty() ? offered.defaultNames() : columnFields) {
      Column column = naturalColumn(offered, name);
      if (column == null) {
        throw offered.unknown("field in log.columns", name);
      }
      columns.add(column);
    }
    return columns;
  }

  /** The natural columns, and then any others that a query's {@code words} name, such as arg_id. */
  public List<Column> columnsFor(Collection<String> words) {
    Map<String, Column> columns = new LinkedHashMap<>();
    naturalColumns().forEach(column -> columns.put(column.name(), column));
    if (columnFields.isEmpty()) {
      Sources offered = withFields(new ArrayList<>(words)).sources();
      for (String word : words) {
        columns.computeIfAbsent(word, name -> naturalColumn(offered, name));
      }
    }
    return new ArrayList<>(columns.values());
  }

  private static @Nullable Column naturalColumn(Sources offered, String name) {
    Source first = Sources.first(offered.find(name));
    return first == null
        ? null
        : new Column(name, ColumnType.natural(first, offered.find(name)), first.field.comment());
  }

  /** One for each format, in the order in which they are tried. */
  public List<LinePattern> patterns() {
    return Collections.unmodifiableList(patterns);
  }

  public Charset charset() {
    return charset;
  }

  public ZoneClock zone() {
    return zone;
  }

  public Prefixes prefixes() {
    return prefixes;
  }

  public boolean failsOnMalformed() {
    return failsOnMalformed;
  }

  /** This spec with those of the named fields that its formats offer only on request. */
  TableSpec withFields(List<String> names) {
    TableSpec wider = new TableSpec(properties);
    wider.patterns.replaceAll(pattern -> pattern.withFields(names));
    return wider;
  }

  Sources sources() {
    return new Sources(patterns, prefixes.hasSyslog());
  }

  private void accept(String key, String value) {
    if (value.trim().isEmpty()) {
      return;
    }
    if (isProperty(key)) {
      properties.put(key, value);
    } else if (key.toLowerCase(Locale.ROOT).startsWith("log.")) {
      throw SpecException.unknown("property", key, PROPERTIES);
    }
  }

  private List<String> formats(boolean byRegex) {
    List<String> formats = new ArrayList<>();
    if (!byRegex) {
      formats.addAll(Presets.withVariants(properties.getOrDefault(FORMAT, "combined")));
    }
    for (int n = 2; n < 100; n++) {
      String format = properties.get(FORMAT + "." + n);
      if (format != null && byRegex) {
        throw new SpecException(FORMAT + "." + n + " cannot follow input.regex: set log.format.");
      }
      if (format != null) {
        formats.addAll(Presets.withVariants(format));
      }
    }
    return formats;
  }

  private String word(String key, String fallback) {
    return properties.getOrDefault(key, fallback).trim();
  }

  /** Whether the property is {@code first}, as it is when unset. */
  private boolean choice(String key, String first, String second) {
    String value = word(key, first);
    if (!value.equalsIgnoreCase(first) && !value.equalsIgnoreCase(second)) {
      throw new SpecException(
          "Unknown " + key + " '" + value + "': use " + first + " or " + second + ".");
    }
    return value.equalsIgnoreCase(first);
  }

  private static ZoneClock zone(String name) {
    try {
      return ZoneClock.named(name);
    } catch (IllegalArgumentException e) {
      throw SpecException.unknown(TIMEZONE, name, ZoneId.getAvailableZoneIds());
    }
  }

  private static Charset charset(String name) {
    Charset charset;
    try {
      charset = Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw SpecException.unknown(ENCODING, name, Charset.availableCharsets().keySet());
    }
    String sample = "GET /a?b=1 \"-\"\n";
    if (!charset.canEncode()
        || !Arrays.equals(sample.getBytes(charset), sample.getBytes(StandardCharsets.US_ASCII))) {
      throw new SpecException(
          ENCODING + " '" + name + "' does not extend ASCII: convert the logs to UTF-8 first.");
    }
    return charset;
  }
}
