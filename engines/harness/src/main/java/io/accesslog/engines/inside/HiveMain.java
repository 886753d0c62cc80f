package io.accesslog.engines.inside;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;

/** An embedded Hive 3 or 4 that keeps all its files in the working directory. */
public final class HiveMain {
  private HiveMain() {}

  public static void main(String[] args) {
    StatementLoop.serve(
        () -> {
          HiveConf conf = configure(new Properties());
          SessionState.start(conf);
          return sql -> execute(conf, sql);
        });
  }

  /** The settings of hive.properties, with some changed. */
  public static HiveConf configure(Properties changes) throws IOException {
    Properties settings = new Properties();
    try (InputStream in = HiveMain.class.getResourceAsStream("hive.properties")) {
      settings.load(in);
    }
    settings.putAll(changes);
    // The metastore also makes configurations of its own, which only system properties reach.
    System.getProperties().putAll(settings);
    HiveConf conf = new HiveConf();
    settings.stringPropertyNames().forEach(key -> conf.set(key, settings.getProperty(key)));
    return conf;
  }

  private static List<String> execute(HiveConf conf, String sql) throws Exception {
    // A reader's failure is kept in a static and would abort every later task. On a cluster, the
    // failed task's JVM is not used again.
    IOContextMap.clear();
    String[] words = sql.split("\\s+");
    try (CommandProcessor processor = CommandProcessorFactory.get(words, conf)) {
      if (!(processor instanceof IDriver driver)) {
        requireSuccess(processor.run(sql.substring(words[0].length()).trim()));
        return List.of();
      }
      requireSuccess(driver.run(sql));
      List<String> rows = new ArrayList<>();
      while (driver.getResults(rows)) {
        // Each call adds some more rows.
      }
      return rows;
    }
  }

  /** Hive 4 throws a failure. Hive 3 returns it, as a response that is itself an exception. */
  private static void requireSuccess(Object response) throws Exception {
    if (response instanceof Exception failure
        && (int) response.getClass().getMethod("getResponseCode").invoke(response) != 0) {
      throw failure;
    }
  }
}
