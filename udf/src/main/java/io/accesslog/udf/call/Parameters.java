package io.accesslog.udf.call;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.io.Text;

/**
 * Where a function declares its parameters, in order. NULL in any of them makes the result NULL
 * unless its method says otherwise. A compiler refuses its text with an IllegalArgumentException:
 * that fails the query for a constant, and gives NULL for a column's value.
 */
public final class Parameters {
  final List<Argument> all = new ArrayList<>();
  int required;

  Parameters() {}

  /** Text for which blank counts as NULL. */
  public TextArgument text(String name) {
    return required(new TextArgument(name, true));
  }

  /** Like {@link #text}, without trailing spaces. */
  public TextArgument name(String name) {
    return required(
        new TextArgument(name, true) {
          @Override
          boolean acceptText(byte[] bytes, int start, int end) {
            return super.acceptText(bytes, start, CharPadding.start(bytes, start, end));
          }
        });
  }

  /** Text that may be NULL, blank or left out. */
  public TextArgument optionalText(String name) {
    return optional(new TextArgument(name, false));
  }

  public AddressArgument address(String name) {
    return required(new AddressArgument(name));
  }

  public TimeArgument time(String name) {
    return required(new TimeArgument(name));
  }

  public IntegerArgument integer(String name) {
    return required(new IntegerArgument(name, Long.MIN_VALUE, Long.MAX_VALUE, 0));
  }

  public IntegerArgument optionalInteger(String name, int min, int max, int fallback) {
    return optional(new IntegerArgument(name, min, max, fallback));
  }

  public <T> Setting<T> setting(String name, Function<String, T> compiler) {
    return required(new Setting<>(name, compiler, /* keepsSpaces= */ false));
  }

  public <T> Setting<T> optionalSetting(String name, Function<String, T> compiler) {
    return optional(new Setting<>(name, compiler, /* keepsSpaces= */ false));
  }

  public <T> Setting<T> optionalSetting(
      String name, Function<String, T> compiler, String fallback) {
    return withFallback(optionalSetting(name, compiler), fallback);
  }

  /** The one kind of setting in which trailing spaces count. */
  public <T> Setting<T> optionalPattern(
      String name, Function<String, T> compiler, String fallback) {
    return withFallback(optional(new Setting<>(name, compiler, /* keepsSpaces= */ true)), fallback);
  }

  private static <T> Setting<T> withFallback(Setting<T> setting, String fallback) {
    byte[] text = fallback.getBytes(StandardCharsets.UTF_8);
    setting.acceptText(text, 0, text.length);
    return setting;
  }

  /** The compiler may keep the map, which has no NULL key or value. */
  public <T> MapSetting<T> map(String name, Function<Map<Text, Text>, T> compiler) {
    return required(new MapSetting<>(name, compiler));
  }

  private <A extends Argument> A required(A argument) {
    required++;
    return optional(argument);
  }

  private <A extends Argument> A optional(A argument) {
    all.add(argument);
    return argument;
  }
}
