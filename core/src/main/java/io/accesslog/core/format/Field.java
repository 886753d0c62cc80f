package io.accesslog.core.format;

import io.accesslog.core.time.TimeSyntax;
import java.util.Collections;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** One value that a line holds, or that is derived from it. Immutable. */
public final class Field {
  private final String name;
  private final String comment;
  private final EnumSet<Trait> traits;
  private final @Nullable TimeSyntax time;

  private Field(String name, String comment, EnumSet<Trait> traits, @Nullable TimeSyntax time) {
    this.name = name;
    this.comment = comment;
    this.traits = traits;
    this.time = time;
  }

  public static Field of(String name, String comment, Trait... traits) {
    return new Field(name, comment, EnumSet.noneOf(Trait.class), null).with(traits);
  }

  /** The field that has this name in nginx. */
  public static Field standard(String name) {
    return Vocabulary.variable(name);
  }

  public String name() {
    return name;
  }

  public String comment() {
    return comment;
  }

  /** How its time is written, if it is a time or a part of one. */
  public @Nullable TimeSyntax time() {
    return time;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean isWholeNumber() {
    return is(Trait.INT) || is(Trait.BIGINT);
  }

  public boolean isNumber() {
    return isWholeNumber() || is(Trait.DOUBLE);
  }

  /** How many places the decimal point moves left to make seconds of the logged number. */
  public int scale() {
    return is(Trait.MILLIS) ? 3 : is(Trait.MICROS) ? 6 : is(Trait.NANOS) ? 9 : 0;
  }

  Field with(Trait... more) {
    EnumSet<Trait> all = traits.clone();
    Collections.addAll(all, more);
    return new Field(name, comment, all, time);
  }

  Field without(Trait trait) {
    EnumSet<Trait> rest = traits.clone();
    rest.remove(trait);
    return new Field(name, comment, rest, time);
  }

  Field withTime(TimeSyntax syntax) {
    return new Field(name, comment, traits, syntax);
  }

  Field withName(String newName) {
    return new Field(newName, comment, traits, time);
  }

  Field withComment(String newComment) {
    return new Field(name, newComment, traits, time);
  }
}
