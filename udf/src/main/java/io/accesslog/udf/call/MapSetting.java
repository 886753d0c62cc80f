package io.accesslog.udf.call;

import java.util.Collections;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.io.Text;

/** A map that is compiled before use: once if it is a constant, else for each row. */
public final class MapSetting<T> extends Argument {
  private final Function<Map<Text, Text>, T> compiler;
  private T value;

  MapSetting(String name, Function<Map<Text, Text>, T> compiler) {
    super(name, Type.TEXT_MAP);
    this.compiler = compiler;
    this.value = compiler.apply(Collections.emptyMap());
  }

  public T get() {
    return value;
  }

  @Override
  boolean acceptMap(Map<Text, Text> entries) {
    value = compiler.apply(entries);
    return true;
  }
}
