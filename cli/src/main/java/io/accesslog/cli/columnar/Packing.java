package io.accesslog.cli.columnar;

/**
 * How values are made small.
 *
 * @param compact whether to spend time on dictionaries and on a harder search for repeats
 */
public record Packing(Codec codec, boolean compact) {
  public static final Packing QUICK = new Packing(Codec.ZSTD, false);

  int zstdLevel() {
    return compact ? 9 : 1;
  }
}
