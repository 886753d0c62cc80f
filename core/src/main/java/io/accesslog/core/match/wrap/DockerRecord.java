package io.accesslog.core.match.wrap;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Escape;
import io.accesslog.core.text.Slice;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** A record of Docker's json-file driver, whose first key has the line with its line break. */
final class DockerRecord implements Wrapper {
  private static final byte[] OPENING = "{\"log\":\"".getBytes(StandardCharsets.US_ASCII);

  private final Charset charset;
  private final ByteSink scratch;

  DockerRecord(Charset charset, ByteSink scratch) {
    this.charset = charset;
    this.scratch = scratch;
  }

  @Override
  public Found unwrap(Slice line) {
    byte[] bytes = line.bytes;
    if (!Bytes.startsWith(bytes, line.start, line.end, OPENING)) {
      return Found.ABSENT;
    }
    int start = line.start + OPENING.length;
    int close = closingQuote(bytes, start, line.end);
    if (!isRestOfOneRecord(bytes, close + 1, line.end)) {
      return Found.DAMAGED;
    }

    int mark = scratch.length();
    Escape.JSON.undo(bytes, start, close, charset, scratch);
    line.setAppended(scratch, mark, false);
    if (line.length() == 0 || line.bytes[line.end - 1] != '\n') {
      return Found.PIECE;
    }
    line.end--;
    while (line.length() > 0 && line.bytes[line.end - 1] == '\r') {
      line.end--;
    }
    return Found.SURELY;
  }

  @Override
  public boolean isPrefix() {
    return false;
  }

  private static int closingQuote(byte[] bytes, int start, int end) {
    int position = Bytes.indexOfEither(bytes, start, end, '"', '\\');
    while (position < end && bytes[position] != '"') {
      position = Bytes.indexOfEither(bytes, position + 2, end, '"', '\\');
    }
    return position;
  }

  /** A record that was torn may have the next one glued on. */
  private static boolean isRestOfOneRecord(byte[] bytes, int start, int end) {
    while (end > start && bytes[end - 1] == ' ') {
      end--;
    }
    if (start >= end || bytes[end - 1] != '}' || (bytes[start] != ',' && start != end - 1)) {
      return false;
    }
    for (int brace = start; (brace = Bytes.indexOf(bytes, brace + 1, end, '{')) < end; ) {
      if (Bytes.startsWith(bytes, brace, end, OPENING)) {
        return false;
      }
    }
    return true;
  }
}
