package io.accesslog.core.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One file of {@code vendors/}, read when first needed. {@code presets.txt} has the syntax. */
final class VendorFile {
  private static final Pattern COLUMN_BREAK = Pattern.compile("\\|");
  private static final Map<String, VendorFile> READ = new ConcurrentHashMap<>();

  private final Properties settings = new Properties();
  private final Map<String, String[]> entries = new HashMap<>();

  private VendorFile(String name) {
    List<String> lines = lines("vendors/" + name + ".txt");
    int fields = lines.contains("[fields]") ? lines.indexOf("[fields]") : lines.size();
    try {
      settings.load(new StringReader(String.join("\n", lines.subList(0, fields))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (int i = fields + 1; i < lines.size(); i++) {
      String[] entry = COLUMN_BREAK.split(lines.get(i) + "|||", -1);
      for (int column = 0; column < entry.length; column++) {
        entry[column] = entry[column].trim();
      }
      entries.put(entry[0], entry);
    }
  }

  static VendorFile named(String name) {
    return READ.computeIfAbsent(name, VendorFile::new);
  }

  /** Empty if the file does not have it. */
  String setting(String key) {
    return settings.getProperty(key, "");
  }

  List<String> words(String key) {
    return setting(key).isEmpty()
        ? Collections.emptyList()
        : Arrays.asList(setting(key).split(" "));
  }

  /** The key, column, traits and comment of a field. */
  String @Nullable [] entry(String key) {
    return entries.get(key);
  }

  /** A resource's lines, but for comments and empty ones. */
  static List<String> lines(String resource) {
    InputStream in =
        Objects.requireNonNull(VendorFile.class.getResourceAsStream(resource), resource);
    List<String> lines = new ArrayList<>();
    try (BufferedReader reader =
        new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        if (!line.isEmpty() && !line.startsWith("#")) {
          lines.add(line);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }
}
