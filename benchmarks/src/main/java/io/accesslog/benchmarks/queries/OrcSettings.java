package io.accesslog.benchmarks.queries;

import java.io.IOException;

/** How a CTAS writes ORC. */
record OrcSettings(Dictionary dictionary, Codec codec) {
  static final OrcSettings TUTORIAL = new OrcSettings(Dictionary.TREE, Codec.SNAPPY);
  static final OrcSettings NO_DICTIONARY = new OrcSettings(Dictionary.NONE, Codec.SNAPPY);
  static final OrcSettings RECIPE = new OrcSettings(Dictionary.NONE, Codec.ZSTD);

  enum Codec {
    SNAPPY,
    ZSTD
  }

  enum Dictionary {
    TREE("red-black tree (ORC's default)", "rbtree", 0.8, ""),
    HASH("hash", "hash", 0.8, ""),
    PER_COLUMN(
        "hash, but none for addresses, times and URLs",
        "hash",
        0.8,
        "remote_addr,time_local,request,request_body,http_referer,request_uri,request_path,query_string"),
    NONE("none", "rbtree", 0, "");

    final String label;
    private final String implementation;
    private final double threshold;
    private final String directColumns;

    Dictionary(String label, String implementation, double threshold, String directColumns) {
      this.label = label;
      this.implementation = implementation;
      this.threshold = threshold;
      this.directColumns = directColumns;
    }
  }

  /** Replaces a table with the result of a SELECT, and returns the seconds that the CTAS took. */
  double createTable(HiveProcess hive, String table, String select) throws IOException {
    hive.execute("DROP TABLE IF EXISTS " + table + " PURGE");
    hive.execute("SET orc.dictionary.implementation=" + dictionary.implementation);
    hive.execute("SET orc.dictionary.key.threshold=" + dictionary.threshold);
    String properties =
        "'orc.compress'='"
            + codec
            + "', 'orc.column.encoding.direct'='"
            + dictionary.directColumns
            + "'";
    return hive.execute(
            "CREATE TABLE "
                + table
                + " STORED AS ORC TBLPROPERTIES ("
                + properties
                + ") AS "
                + select)
        .seconds();
  }
}
