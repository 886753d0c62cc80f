package io.accesslog.serde;

import io.accesslog.batch.HadoopSplit;
import io.accesslog.core.read.LineClassifier;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Hands a split's lines to the SerDe, all but the blank ones and comments. */
final class TextReader extends SplitReader {
  private final LineClassifier classifier;
  private final boolean inTask;

  /** Whether {@link #lines} is at a record, which is the next to be handed on. */
  private boolean ahead;

  private long position;

  TextReader(HadoopSplit split, int placeholders, TableSpec spec, boolean inTask)
      throws IOException {
    super(split, placeholders);
    classifier = new LineClassifier(spec);
    this.inTask = inTask;
    try {
      findRecord();
    } catch (IOException | RuntimeException e) {
      split.close();
      throw e;
    }
  }

  @Override
  public Writable createValue() {
    return new LocatedText();
  }

  /**
   * Hive asks before each record, and shows the answer as BLOCK__OFFSET__INSIDE__FILE. Tez also
   * asks from another thread, so this must not read.
   */
  @Override
  public long getPos() {
    // A task drops header records only at position 0, and the first record lies behind them.
    if (inTask) {
      dropPlaceholders();
    }
    return position;
  }

  @Override
  public boolean next(LongWritable key, Writable value) throws IOException {
    if (takePlaceholder()) {
      ((Text) value).clear();
      return true;
    }
    if (!ahead) {
      return false;
    }
    key.set(lines.offset());
    ((Text) value).set(lines.bytes(), lines.start(), lines.end() - lines.start());
    if (value instanceof LocatedText) {
      ((LocatedText) value).file = lines.file();
      ((LocatedText) value).offset = lines.offset();
    }
    findRecord();
    return true;
  }

  private void findRecord() throws IOException {
    ahead = false;
    while (!ahead && lines.next()) {
      ahead = classifier.isRecord(lines.bytes(), lines.start(), lines.end());
    }
    position = ahead ? lines.offset() : super.getPos();
  }
}
