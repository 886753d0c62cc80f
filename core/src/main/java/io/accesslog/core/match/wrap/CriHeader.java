package io.accesslog.core.match.wrap;

import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Slice;
import io.accesslog.core.time.LoggedTime;
import java.nio.charset.StandardCharsets;

/** What containerd and CRI-O write on a Kubernetes node: a time, a stream, and F or P. */
final class CriHeader implements Wrapper {
  private static final byte[] STDOUT = "stdout ".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] STDERR = "stderr ".getBytes(StandardCharsets.US_ASCII);

  private final LoggedTime time = new LoggedTime();

  @Override
  public Found unwrap(Slice line) {
    byte[] bytes = line.bytes;
    int end = line.end;
    int stream = TimePrefix.skip(bytes, line.start, end, time);
    int tag = stream + STDOUT.length;
    if (stream < 0
        || tag >= end
        || !(Bytes.startsWith(bytes, stream, end, STDOUT)
            || Bytes.startsWith(bytes, stream, end, STDERR))
        || (bytes[tag] != 'F' && bytes[tag] != 'P')) {
      return Found.ABSENT;
    }

    // More tags may follow the first, each after a colon.
    int space =
        tag + 1 < end && bytes[tag + 1] == ':' ? Bytes.indexOf(bytes, tag, end, ' ') : tag + 1;
    if (space < end && bytes[space] != ' ') {
      return Found.ABSENT;
    }
    line.start = Math.min(space + 1, end);
    return bytes[tag] == 'F' ? Found.SURELY : Found.PIECE;
  }
}
