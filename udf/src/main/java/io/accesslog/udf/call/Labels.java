package io.accesslog.udf.call;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;

/** An enum's constants as a function returns them: in lower case. */
public final class Labels<E extends Enum<E>> {
  private final byte[][] labels;

  public Labels(E[] values) {
    labels =
        Arrays.stream(values)
            .map(value -> value.name().toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8))
            .toArray(byte[][]::new);
  }

  @SuppressWarnings("EnumOrdinal") // The table is made from the same enum.
  public byte[] of(E value) {
    return labels[value.ordinal()];
  }
}
