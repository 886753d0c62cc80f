package io.accesslog.core.format;

import io.accesslog.core.text.Escape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The formats that have a name. They are data: see {@code presets.txt}. */
public final class Presets {
  private static final List<String> NAMES =
      Collections.unmodifiableList(VendorFile.lines("presets.txt"));

  private Presets() {}

  public static List<String> names() {
    return NAMES;
  }

  public static boolean isJson(String name) {
    return VendorFile.named(name).setting("format").startsWith("{");
  }

  /** The format itself, and if it is a preset the other layouts that its vendor writes. */
  public static List<String> withVariants(String format) {
    List<String> all = new ArrayList<>(Collections.singletonList(format));
    String name = format.trim().toLowerCase(Locale.ROOT);
    for (int n = 2;
        NAMES.contains(name) && !VendorFile.named(name).setting("format." + n).isEmpty();
        n++) {
      all.add(name + "." + n);
    }
    return all;
  }

  /** {@code variant} is a preset's name, perhaps with a dot and a number. */
  static Format.Builder find(String variant) {
    int dot = variant.indexOf('.');
    String name = dot < 0 ? variant : variant.substring(0, dot);
    String key = "format" + variant.substring(name.length());
    if (!NAMES.contains(name) || VendorFile.named(name).setting(key).isEmpty()) {
      throw SpecException.unknown("preset", variant, NAMES);
    }
    VendorFile file = VendorFile.named(name);
    List<String> vocabulary = new ArrayList<>(file.words("fields_of"));
    vocabulary.add(0, name);

    String text = file.setting(key);
    Format.Builder builder =
        NginxFormat.hasVariable(text)
            ? NginxFormat.variables(text, new Vocabulary(vocabulary.toArray(new String[0])))
            : Format.read(text);
    if (!file.setting("escape").isEmpty()) {
      builder.escape(Escape.valueOf(file.setting("escape").toUpperCase(Locale.ROOT)));
    }
    builder.preset = true;
    builder.prefix = file.setting("prefix");
    return builder.onceEndedAfter(file.words("once_ended_after"));
  }
}
