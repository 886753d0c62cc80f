package io.accesslog.serde;

import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table properties for a file, which no engine hands to an InputFormat. A task has them
 * in its plan. A fetch starts each partition's SerDe just before its readers, on the same job, so
 * the SerDe leaves them there. Spark copies them into the job, escaped.
 */
final class SplitProperties {
  private static final String OFFERED = "accesslog.offered.";
  private static final String OFFERED_KEYS = OFFERED + "keys";
  private static final String DELIMITER = "textinputformat.record.delimiter";

  private final JobConf job;
  private final @Nullable PartitionDesc partition;

  SplitProperties(JobConf job, @Nullable PartitionDesc partition) {
    this.job = job;
    this.partition = partition;
  }

  static void offer(@Nullable Configuration conf, TableProperties properties) {
    if (conf instanceof JobConf) {
      String[] keys =
          properties.effective().keySet().stream()
              .filter(TableSpec::isProperty)
              .toArray(String[]::new);
      for (String key : keys) {
        conf.set(OFFERED + key, properties.effective().get(key));
      }
      conf.set(OFFERED_KEYS, String.join(",", keys));
    }
  }

  /** Both levels of properties, with the columns. Only a task has them. */
  static TableProperties of(PartitionDesc partition) {
    return new TableProperties(partition.getTableDesc().getProperties(), partition.getProperties());
  }

  TableSpec spec() throws IOException {
    if (partition != null) {
      return of(partition).spec();
    }
    Map<String, String> properties = new HashMap<>();
    if (job.getRaw(OFFERED_KEYS) != null) {
      for (String key : job.getTrimmedStrings(OFFERED_KEYS)) {
        properties.put(key, job.getRaw(OFFERED + key));
      }
      return TableSpec.of(properties);
    }
    for (Map.Entry<String, String> entry : job) {
      if (TableSpec.isProperty(entry.getKey())) {
        properties.put(entry.getKey(), unescapeJava(entry.getValue()));
      }
    }
    return TableSpec.of(properties);
  }

  /** The table's own value, as that is the one that Hive acts on. */
  int headerLines() throws IOException {
    if (count("skip.footer.line.count") > 0) {
      throw new IOException(
          "AccessLogInputFormat cannot honour skip.footer.line.count: unset it, or use STORED AS TEXTFILE.");
    }
    return count("skip.header.line.count");
  }

  /** Records always end at line breaks here, so another delimiter would give other rows. */
  void checkDelimiter() throws IOException {
    if (job.getRaw(DELIMITER) != null
        || (partition != null && of(partition).effective().containsKey(DELIMITER))) {
      throw new IOException(
          "AccessLogInputFormat cannot honour "
              + DELIMITER
              + ": unset it, or use STORED AS TEXTFILE.");
    }
  }

  private int count(String key) throws IOException {
    String value =
        partition != null
            ? partition.getTableDesc().getProperties().getProperty(key)
            : job.getRaw(key);
    try {
      return value == null ? 0 : Integer.parseInt(value.trim());
    } catch (NumberFormatException e) {
      throw new IOException(key + " must be a whole number, but is '" + value + "'.", e);
    }
  }

  private static String unescapeJava(String escaped) throws IOException {
    Properties line = new Properties();
    line.load(new StringReader("value=." + escaped));
    return line.getProperty("value").substring(1);
  }
}
