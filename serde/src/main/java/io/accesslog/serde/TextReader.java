package io.accesslog.serde;

import io.accesslog.batch.HadoopSplit;
import io.accesslog.core.read.LineClassifier;
import io.accesslog.core.read.LineKind;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Hands a split's lines to the SerDe, all but the blank ones and comments. */
final class TextReader extends SplitReader {
  private final SplitProperties properties;
  private @Nullable LineClassifier classifier;

  TextReader(HadoopSplit split, int placeholders, SplitProperties properties) {
    super(split, placeholders);
    this.properties = properties;
  }

  @Override
  public Writable createValue() {
    return new LocatedText();
  }

  @Override
  public boolean next(LongWritable key, Writable value) throws IOException {
    if (takePlaceholder()) {
      ((Text) value).clear();
      return true;
    }
    while (lines.next()) {
      if (isRecord(lines.bytes(), lines.start(), lines.end())) {
        key.set(lines.offset());
        ((Text) value).set(lines.bytes(), lines.start(), lines.end() - lines.start());
        if (value instanceof LocatedText) {
          ((LocatedText) value).file = lines.file();
          ((LocatedText) value).offset = lines.offset();
        }
        return true;
      }
    }
    return false;
  }

  private boolean isRecord(byte[] bytes, int start, int end) throws IOException {
    if (!LineClassifier.mayBeNoRecord(bytes, start, end)) {
      return true;
    }
    if (classifier == null) {
      classifier = new LineClassifier(properties.spec());
    }
    LineKind kind = classifier.classify(bytes, start, end);
    return kind == LineKind.GOOD || kind == LineKind.BAD;
  }
}
