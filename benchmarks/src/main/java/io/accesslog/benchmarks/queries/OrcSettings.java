package io.accesslog.benchmarks.queries;

import java.io.IOException;
import java.util.List;

/** How a CTAS writes ORC. */
record OrcSettings(Dictionary dictionary, Codec codec) {
  static final OrcSettings TUTORIAL = new OrcSettings(Dictionary.TREE, Codec.SNAPPY);
  static final OrcSettings NO_DICTIONARY = new OrcSettings(Dictionary.NONE, Codec.SNAPPY);

  /** The candidates for our recipe, from the smallest files to the quickest writing. */
  static final List<OrcSettings> RECIPES =
      List.of(
          new OrcSettings(Dictionary.HASH, Codec.ZSTD),
          new OrcSettings(Dictionary.PER_COLUMN, Codec.ZSTD),
          new OrcSettings(Dictionary.NONE, Codec.ZSTD));

  static final String LEGEND =
      "Dictionaries: tree is ORC's default; per column is hash, with none for the time and the request.";

  /** ZSTD's levels are no choice: Hive 4.1 selects ORC's Java codec, which ignores them. */
  enum Codec {
    SNAPPY,
    ZSTD
  }

  enum Dictionary {
    TREE("tree", "'orc.dictionary.implementation'='rbtree'"),
    HASH("hash", "'orc.dictionary.implementation'='hash'"),
    PER_COLUMN(
        "per column",
        "'orc.dictionary.implementation'='hash', 'orc.column.encoding.direct'="
            + "'time_local,request,request_uri,request_path,query_string,request_body'"),
    NONE("none", "'orc.dictionary.key.threshold'='0'");

    final String label;
    private final String properties;

    Dictionary(String label, String properties) {
      this.label = label;
      this.properties = properties;
    }
  }

  /** Replaces a table with the result of a SELECT, and returns the seconds that the CTAS took. */
  double createTable(HiveProcess hive, String table, String select) throws IOException {
    hive.execute("DROP TABLE IF EXISTS " + table + " PURGE");
    String storage =
        " STORED AS ORC TBLPROPERTIES ('orc.compress'='"
            + codec
            + "', "
            + dictionary.properties
            + ")";
    return hive.execute("CREATE TABLE " + table + storage + " AS " + select).seconds();
  }
}
