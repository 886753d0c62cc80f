package io.accesslog.core.match.regex;

import io.accesslog.core.format.Field;
import io.accesslog.core.format.SpecException;
import io.accesslog.core.format.Trait;
import io.accesslog.core.match.LineMatcher;
import io.accesslog.core.match.LinePattern;
import io.accesslog.core.text.Escape;
import io.accesslog.core.time.TimeSyntax;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** {@code input.regex}: a field for each group, in order. */
public final class RegexPattern implements LinePattern {
  private final Pattern regex;
  private final @Nullable ByteRegex onBytes;
  private final Escape escape;
  private final Charset charset;
  private final List<Field> groups = new ArrayList<>();

  /** Throws {@link SpecException} if the regex is not valid. */
  public RegexPattern(String text, boolean ignoreCase, Escape escape, Charset charset) {
    try {
      regex = Pattern.compile(text, RegexParser.flags(ignoreCase));
    } catch (PatternSyntaxException e) {
      throw new SpecException(
          "input.regex is not valid: " + e.getDescription() + " near index " + e.getIndex() + ".");
    }
    onBytes = ByteRegex.compile(text, ignoreCase, charset.equals(StandardCharsets.UTF_8));
    this.escape = escape;
    this.charset = charset;
    for (int n = 1, count = regex.matcher("").groupCount(); n <= count; n++) {
      groups.add(Field.of("group " + n, "Group " + n + " of input.regex", Trait.UNTYPED));
    }
  }

  @Override
  public List<Field> fields() {
    return Collections.unmodifiableList(groups);
  }

  @Override
  public int slotOf(Field field) {
    return groups.indexOf(field);
  }

  @Override
  public Escape escapeOf(Field field) {
    return escape;
  }

  @Override
  public int timePartsOf(Field field) {
    return TimeSyntax.INSTANT;
  }

  @Override
  public int eventParts() {
    return 0;
  }

  @Override
  public boolean agreesWith(String fieldsHeader) {
    return true;
  }

  @Override
  public LineMatcher newMatcher() {
    GroupFinder finder = new GroupFinder(regex, onBytes, charset, GroupFinder.FAILURES_ALLOWED);
    return new RegexMatcher(finder, onBytes, groups.size());
  }
}
