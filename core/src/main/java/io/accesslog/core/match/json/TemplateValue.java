package io.accesslog.core.match.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A value as a template has it: an object, an array, or text with fields in it. */
final class TemplateValue {
  /** In an object, its key as written; otherwise empty. */
  final String key;

  boolean isObject;
  final List<TemplateValue> children = new ArrayList<>();

  /** Of a scalar: the text before each of its fields and after the last, without its quotes. */
  List<String> literals = Collections.emptyList();

  /** The index in the format of the first of them. */
  int firstField;

  boolean quoted;

  TemplateValue(String key) {
    this.key = key;
  }

  boolean isScalar() {
    return !literals.isEmpty();
  }
}
