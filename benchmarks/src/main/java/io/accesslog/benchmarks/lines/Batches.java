package io.accesslog.benchmarks.lines;

import io.accesslog.serde.AccessLogInputFormat;
import io.accesslog.serde.AccessLogSerDe;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.hive.ql.metadata.VirtualColumn;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * AccessLogInputFormat's reader on one file, under the plan of a vectorized scan of all columns.
 */
public final class Batches implements Closeable {
  private final RecordReader<Object, VectorizedRowBatch> reader;
  private final Object key;
  private final VectorizedRowBatch batch;

  /** Opens a file that {@code conf} has a {@link #plan} for. */
  @SuppressWarnings("unchecked") // Under a vectorized plan, the values are batches.
  public Batches(JobConf conf, Path file, long length) throws IOException {
    InputFormat<?, ?> format = new AccessLogInputFormat();
    FileSplit split = new FileSplit(file, 0, length, new String[0]);
    reader =
        (RecordReader<Object, VectorizedRowBatch>)
            format.getRecordReader(split, conf, Reporter.NULL);
    key = reader.createKey();
    batch = reader.createValue();
  }

  public static void plan(JobConf conf, Properties table, Path file) {
    HiveConf.setVar(conf, HiveConf.ConfVars.PLAN, new Path(file.getParent(), "plan").toString());
    conf.setBoolean(Utilities.HAS_MAP_WORK, true);
    Utilities.setMapWork(conf, mapWork(table, file.getParent()));
  }

  /** Refills {@link #batch}; false at the end of the file. */
  public boolean next() throws IOException {
    return reader.next(key, batch);
  }

  public VectorizedRowBatch batch() {
    return batch;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private static MapWork mapWork(Properties table, Path folder) {
    table.setProperty("name", "default.logs");
    table.setProperty("serialization.lib", AccessLogSerDe.class.getName());
    TableDesc description =
        new TableDesc(AccessLogInputFormat.class, HiveIgnoreKeyTextOutputFormat.class, table);
    MapWork plan = new MapWork();
    plan.addPathToPartitionInfo(folder, new PartitionDesc(description, new LinkedHashMap<>()));
    plan.setVectorMode(true);
    plan.setUseVectorizedInputFileFormat(true);
    plan.setVectorizedRowBatchCtx(context(table));
    return plan;
  }

  private static VectorizedRowBatchCtx context(Properties table) {
    String[] names = Tables.names(table).toArray(String[]::new);
    TypeInfo[] types = Tables.types(table).toArray(TypeInfo[]::new);
    int[] needed = IntStream.range(0, names.length).toArray();
    return new VectorizedRowBatchCtx(
        names, types, null, needed, 0, 0, new VirtualColumn[0], new String[0], null);
  }
}
