package io.accesslog.serde;

import io.accesslog.core.io.LineReader;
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

  TextReader(SplitLines split, SplitProperties properties) {
    super(split);
    this.properties = properties;
  }

  @Override
  public Writable createValue() {
    return new LogLine();
  }

  @Override
  public boolean next(LongWritable key, Writable value) throws IOException {
    if (split.takePlaceholder()) {
      ((Text) value).clear();
      return true;
    }
    LineReader lines = split.lines;
    for (long offset = split.next(); offset >= 0; offset = split.next()) {
      if (isRecord(lines.buffer(), lines.start(), lines.end())) {
        key.set(offset);
        ((Text) value).set(lines.buffer(), lines.start(), lines.end() - lines.start());
        if (value instanceof LogLine) {
          ((LogLine) value).file = split.file;
          ((LogLine) value).offset = offset;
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
