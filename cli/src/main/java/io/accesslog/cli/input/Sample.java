package io.accesslog.cli.input;

import io.accesslog.core.io.LineReader;
import io.accesslog.core.read.LineClassifier;
import io.accesslog.core.read.LineKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The first records of a file, and all of its {@code #Fields} headers. */
final class Sample {
  private static final int MAX_RECORDS = 200;
  private static final int MAX_BYTES = 1 << 20;

  static final class Line {
    final String place;
    final byte[] bytes;

    Line(String place, byte[] bytes) {
      this.place = place;
      this.bytes = bytes;
    }

    LineKind parse(LineClassifier parser) {
      return parser.classify(bytes, 0, bytes.length);
    }
  }

  final List<Line> records = new ArrayList<>();

  /** Each distinct header, with the place where it first stands. */
  final Map<String, String> headers = new LinkedHashMap<>();

  private final LogFile file;
  private long bytes;

  /** {@code anyParser} tells records from blank and comment lines. */
  Sample(LogFile file, LineClassifier anyParser) {
    this.file = file;
    try (InputStream text = file.open(0)) {
      read(new LineReader(text), anyParser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A server writes a new header when its fields change, so a W3C file is read to its end. */
  private void read(LineReader lines, LineClassifier parser) throws IOException {
    for (long number = 1; (!isFull() || !headers.isEmpty()) && lines.next(); number++) {
      String header = FieldsHeaders.in(lines.buffer(), lines.start(), lines.end());
      if (header != null) {
        headers.putIfAbsent(header, file.name() + ":" + number);
      } else if (!isFull()
          && isRecord(parser.classify(lines.buffer(), lines.start(), lines.end()))) {
        byte[] line = Arrays.copyOfRange(lines.buffer(), lines.start(), lines.end());
        records.add(new Line(file.name() + ":" + number, line));
        bytes += line.length;
      }
    }
  }

  private boolean isFull() {
    return records.size() >= MAX_RECORDS || bytes >= MAX_BYTES;
  }

  private static boolean isRecord(LineKind kind) {
    return kind == LineKind.GOOD || kind == LineKind.BAD;
  }
}
