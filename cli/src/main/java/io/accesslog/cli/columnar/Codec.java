package io.accesslog.cli.columnar;

/** The codecs on offer, under ORC's names. */
public enum Codec {
  ZSTD,
  SNAPPY,
  ZLIB,
  LZ4,
  NONE
}
