package io.accesslog.core.format;

import io.accesslog.core.time.StandardTime;

/** What {@code ${name:ms}} says of a duration or of a count since 1970. */
enum Unit {
  S(StandardTime.EPOCH_SECONDS),
  MS(StandardTime.EPOCH_MILLIS, Trait.MILLIS),
  US(StandardTime.EPOCH_MICROS, Trait.MICROS),
  NS(StandardTime.EPOCH_NANOS, Trait.NANOS);

  private final StandardTime epoch;

  @SuppressWarnings("ImmutableEnumChecker") // Never written to.
  private final Trait[] scale;

  Unit(StandardTime epoch, Trait... scale) {
    this.epoch = epoch;
    this.scale = scale;
  }

  static Unit named(String name) {
    for (Unit unit : values()) {
      if (unit.name().equalsIgnoreCase(name)) {
        return unit;
      }
    }
    throw new SpecException(
        "The log format has an unknown unit '" + name + "': use s, ms, us or ns.");
  }

  /** A time becomes a count in this unit, and any other field a duration. Numbers give seconds. */
  Field apply(Field field) {
    if (field.time() != null && !field.isNumber()) {
      return field.withTime(epoch);
    }
    if (field.isWholeNumber()) {
      throw new SpecException(
          "The log format gives " + field.name() + " a unit, but it is no duration and no time.");
    }
    Field seconds =
        field
            .without(Trait.MILLIS)
            .without(Trait.MICROS)
            .without(Trait.NANOS)
            .with(Trait.DOUBLE, Trait.FRACTIONAL)
            .with(scale);
    return field.time() != null ? seconds.withTime(epoch) : seconds;
  }
}
