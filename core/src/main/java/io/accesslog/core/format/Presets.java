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

  static Format.Builder find(String name) {
    if (!NAMES.contains(name)) {
      throw SpecException.unknown("preset", name, NAMES);
    }
    VendorFile file = VendorFile.named(name);
    List<String> vocabulary = new ArrayList<>(file.words("fields_of"));
    vocabulary.add(0, name);

    String text = file.setting("format");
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
