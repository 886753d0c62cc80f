package io.accesslog.udf.call;

import org.jspecify.annotations.Nullable;

/** A whole number from the current row, within the range that the function declared. */
public final class IntegerArgument extends Argument {
  private final long min;
  private final long max;
  private long value;

  IntegerArgument(String name, long min, long max, long initial) {
    super(name, Type.INTEGER);
    this.min = min;
    this.max = max;
    this.value = initial;
  }

  public long value() {
    return value;
  }

  public int intValue() {
    return (int) value;
  }

  @Override
  boolean acceptInteger(long next) {
    value = next;
    return next >= min && next <= max;
  }

  @Override
  @Nullable String mistake() {
    return value < min || value > max
        ? "expected " + min + " to " + max + ", but got " + value
        : null;
  }
}
