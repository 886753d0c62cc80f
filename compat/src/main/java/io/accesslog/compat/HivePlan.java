package io.accesslog.compat;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorMapOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.io.IOPrepareCache;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.mapred.InputFormat;
import org.jspecify.annotations.Nullable;

/** What the running query's plan says. Fetch tasks and Spark have none. */
public final class HivePlan {
  /** Spark reads Hive tables with its own operators, over a Hive older than 3.1. */
  private static final boolean SPARK =
      exists("org.apache.spark.sql.hive.HadoopTableReader")
          && !exists("org.apache.hadoop.hive.serde2.io.TimestampWritableV2");

  /** Two frames here, the SerDe's, and its caller. */
  private static final int NEAR_CALLERS = 4;

  private HivePlan() {}

  /**
   * How many records the engine itself drops from the start of a file, given {@code
   * skip.header.line.count}. Hive 3 does that for any input format, Hive 4 only for its own.
   */
  public static int headerRecordsDropped(Class<? extends InputFormat<?, ?>> format, int headerLines)
      throws IOException {
    if (SPARK || headerLines == 0) {
      return 0;
    }
    Properties properties = new Properties();
    properties.setProperty("skip.header.line.count", Integer.toString(headerLines));
    TableDesc table = new TableDesc();
    table.setInputFileFormatClass(format);
    table.setProperties(properties);
    return Utilities.getHeaderCount(table);
  }

  /** The shape of the plan's batches, or null if the plan is not vectorized. */
  public static @Nullable VectorizedRowBatchCtx batchContext(Configuration conf) {
    return SPARK ? null : Utilities.getVectorizedRowBatchCtx(conf);
  }

  /**
   * Like {@link #batchContext}, for a SerDe that is being initialized with these properties. The
   * plan in its configuration may be another stage's, or have other uses for the table, so it
   * counts only if its vectorized scan is the caller. Null is always safe: all columns are read.
   */
  public static @Nullable VectorizedRowBatchCtx scanThatStarts(
      @Nullable Configuration conf, Properties table) {
    String scan = VectorMapOperator.class.getName();
    if (conf == null || callers().noneMatch(frame -> frame.getClassName().equals(scan))) {
      return null;
    }
    VectorizedRowBatchCtx batches = batchContext(conf);
    return batches != null
            && partitions(Utilities.getMapWork(conf)).values().stream()
                .anyMatch(partition -> owns(partition, table))
        ? batches
        : null;
  }

  /**
   * Whether Hive's compiler is matching a query's columns to those of the table that it inserts
   * into. It tells a SerDe in no other way.
   */
  public static boolean callerPlansAnInsert() {
    return !SPARK
        && callers()
            .limit(NEAR_CALLERS)
            .anyMatch(frame -> frame.getMethodName().equals("genConversionSelectOperator"));
  }

  /** The partition or table that a task's file belongs to, or null if no plan has the file. */
  public static @Nullable PartitionDesc partitionOf(Configuration conf, Path file) {
    MapWork work = SPARK || Utilities.getPlanPath(conf) == null ? null : Utilities.getMapWork(conf);
    if (work == null) {
      return null;
    }
    try {
      // The lookup's signature differs between versions.
      return (PartitionDesc)
          HiveFileFormatUtils.class
              .getMethod("getFromPathRecursively", Map.class, Path.class, Map.class)
              .invoke(null, partitions(work), file, IOPrepareCache.get().getPartitionDescMap());
    } catch (InvocationTargetException notInThePlan) {
      return null;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read this Hive version's plan", e);
    }
  }

  /** The getter's return type changed in Hive 4. */
  private static Map<?, ?> partitions(MapWork work) {
    try {
      return (Map<?, ?>) MapWork.class.getMethod("getPathToPartitionInfo").invoke(work);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read this Hive version's plan", e);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Hive hands a SerDe the plan's own object.
  private static boolean owns(Object partition, Properties table) {
    TableDesc description = ((PartitionDesc) partition).getTableDesc();
    return description != null && description.getProperties() == table;
  }

  private static Stream<StackTraceElement> callers() {
    return Arrays.stream(new Throwable().getStackTrace());
  }

  private static boolean exists(String className) {
    try {
      Class.forName(className, false, Utilities.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
