package io.accesslog.udf.cache;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Bounds what the tasks of one JVM share. Not a public API. */
public final class LeastRecentlyUsed {
  private LeastRecentlyUsed() {}

  /** A map for any thread, which drops the entry that went unused longest when it is full. */
  public static <K, V> Map<K, V> map(int mostEntries) {
    return Collections.synchronizedMap(
        new LinkedHashMap<K, V>(16, 0.75f, true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > mostEntries;
          }
        });
  }
}
