package io.accesslog.serde;

import io.accesslog.core.io.LineReader;
import io.accesslog.core.read.LineKind;
import io.accesslog.core.read.RowReader;
import io.accesslog.core.read.UnreadableException;
import io.accesslog.core.schema.Schema;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.Reporter;

/**
 * Fills batches whose strings point into the read buffer. That must hold still until the next call,
 * so a batch ends where the buffered lines do.
 */
final class BatchReader extends SplitReader {
  private final VectorizedRowBatchCtx context;
  private final Reporter reporter;
  private final RowReader row;
  private final VectorWriter[] writers;
  private final Object[] partitionValues;

  BatchReader(
      SplitLines split,
      Schema schema,
      VectorizedRowBatchCtx context,
      PartitionDesc partition,
      Reporter reporter) {
    super(split);
    this.context = context;
    this.reporter = reporter;
    row = new RowReader(schema);
    int[] needed = context.getDataColumnNums();
    writers =
        (needed != null ? IntStream.of(needed) : IntStream.range(0, context.getDataColumnCount()))
            .filter(column -> column < context.getDataColumnCount())
            .mapToObj(column -> new VectorWriter(column, row.column(column)))
            .toArray(VectorWriter[]::new);
    partitionValues = new Object[context.getPartitionColumnCount()];
    VectorizedRowBatchCtx.getPartitionValues(context, partition, partitionValues);
  }

  @Override
  public Writable createValue() {
    return context.createVectorizedRowBatch();
  }

  @Override
  public boolean next(LongWritable key, Writable value) throws IOException {
    VectorizedRowBatch batch = (VectorizedRowBatch) value;
    batch.reset();
    if (split.takePlaceholder()) {
      return true;
    }
    // Grouped splits share one batch between the readers of different partitions.
    if (partitionValues.length > 0) {
      context.addPartitionColsToBatch(batch, partitionValues);
    }

    row.release();
    for (VectorWriter writer : writers) {
      writer.begin(batch);
    }
    batch.size = fill(batch.getMaxSize());
    return batch.size > 0;
  }

  private int fill(int capacity) throws IOException {
    LineReader lines = split.lines;
    int size = 0;
    int bad = 0;
    long offset = 0;
    try {
      while (size < capacity && split.ownsNext()) {
        offset = split.nextOffset();
        LineKind kind = row.readBuffered(lines);
        if (kind == null) {
          if (size > 0 || (offset = split.next()) < 0) {
            break;
          }
          kind = row.read(lines.buffer(), lines.start(), lines.end());
        }
        if (kind == LineKind.GOOD || kind == LineKind.BAD) {
          bad += kind == LineKind.BAD ? 1 : 0;
          write(size++);
        }
      }
    } catch (UnreadableException e) {
      throw new IOException(LogLine.describe(e, split.file, offset));
    }

    BadLineCounter.add(reporter, bad);
    return size;
  }

  private void write(int index) {

    for (VectorWriter writer : writers) {
      writer.write(index, row);
    }
  }
}
