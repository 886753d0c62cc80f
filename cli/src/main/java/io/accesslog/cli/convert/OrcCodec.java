package io.accesslog.cli.convert;

import java.util.Map;

/** The codecs on offer, and with them all that {@code convert} tells the ORC writer. */
public enum OrcCodec {
  ZSTD,
  SNAPPY,
  ZLIB,
  LZ4,
  NONE;

  public static final OrcCodec DEFAULT = ZSTD;

  /** Building dictionaries is most of a conversion's time, and the codec finds the same repeats. */
  Map<String, String> tableProperties() {
    return Map.of("orc.compress", name(), "orc.dictionary.key.threshold", "0");
  }
}
