package io.accesslog.cli.columnar;

/**
 * How values are made small.
 *
 * @param compact whether to spend time on dictionaries and on a harder search for repeats
 */
public record Encoding(Codec codec, boolean compact) {
  public static final Encoding QUICK = new Encoding(Codec.ZSTD, false);

  private static final int QUICK_LEVEL = 1;
  private static final int COMPACT_LEVEL = 9;

  int zstdLevel() {
    return compact ? COMPACT_LEVEL : QUICK_LEVEL;
  }
}
