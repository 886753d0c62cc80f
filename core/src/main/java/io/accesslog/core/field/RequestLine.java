package io.accesslog.core.field;

import io.accesslog.core.text.Bytes;
import io.accesslog.core.text.Span;
import io.accesslog.core.uri.RequestTarget;

/** Cuts {@code request} into method, target and version, once for each line. */
final class RequestLine {
  private final Value text = new Value();
  private long serial = -1;
  private boolean valid;
  private int methodEnd;
  private int targetStart;
  private int targetEnd;
  private int versionStart;

  boolean method(MatchedLine line, Source request, Value out) {
    return cut(line, request) && part(text.start, methodEnd, out);
  }

  boolean target(MatchedLine line, Source request, Value out) {
    return cut(line, request) && part(targetStart, targetEnd, out);
  }

  boolean version(MatchedLine line, Source request, Value out) {
    return cut(line, request) && part(versionStart, text.end, out);
  }

  private boolean part(int start, int end, Value out) {
    return start < end && !Span.isDash(text.bytes, start, end) && out.setPart(text, start, end);
  }

  private boolean cut(MatchedLine line, Source request) {
    if (serial != line.serial) {
      serial = line.serial;
      valid = request.read(line, text) && cut(text.bytes);
    }
    return valid;
  }

  private boolean cut(byte[] bytes) {
    // Apache logs the line break of a request line that it could not read.
    while (text.end > text.start && bytes[text.end - 1] >= 0 && bytes[text.end - 1] <= ' ') {
      text.end--;
    }
    int end = text.end;
    methodEnd = text.start;
    while (methodEnd < end && isMethodByte(bytes[methodEnd])) {
      methodEnd++;
    }
    if (methodEnd == text.start || methodEnd == end || bytes[methodEnd] != ' ') {
      return false;
    }
    targetStart = methodEnd + 1;
    while (bytes[targetStart] == ' ') {
      targetStart++;
    }
    int lastSpace = Bytes.lastIndexOf(bytes, Math.max(targetStart, end - 12), end, ' ');
    if (lastSpace < 0 || !isVersion(bytes, lastSpace + 1, end)) {
      // With no version, as in HTTP/0.9, only the target tells a request from any two words.
      targetEnd = end;
      versionStart = end;
      return bytes[targetStart] == '/'
          || RequestTarget.pathStart(bytes, targetStart, end) > targetStart;
    }
    versionStart = lastSpace + 1;
    targetEnd = lastSpace;
    while (bytes[targetEnd - 1] == ' ') {
      targetEnd--;
    }
    return true;
  }

  private static boolean isMethodByte(byte b) {
    return Bytes.isLetter(b) || b == '-' || b == '_';
  }

  /** A name, a slash and a number, as in HTTP/1.1 and RTSP/1.0; or a dash. */
  private static boolean isVersion(byte[] bytes, int start, int end) {
    int slash = start;
    while (slash < end && bytes[slash] >= 'A' && bytes[slash] <= 'Z') {
      slash++;
    }
    return Span.isDash(bytes, start, end)
        || (slash > start
            && end - slash >= 2
            && bytes[slash] == '/'
            && Bytes.isDigit(bytes[slash + 1]));
  }
}
