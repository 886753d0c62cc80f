package io.accesslog.core.text;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Turns bytes in the log's charset into valid UTF-8. A byte with no meaning becomes {@code \xHH}.
 */
public final class TextDecoder {
  private final @Nullable CharsetDecoder decoder;
  private final ByteSink scratch;

  public TextDecoder(Charset charset, ByteSink scratch) {
    decoder = charset.equals(StandardCharsets.UTF_8) ? null : charset.newDecoder();
    this.scratch = scratch;
  }

  public void toUtf8(Slice value) {
    int other = value.ascii ? value.end : Bytes.skipAscii(value.bytes, value.start, value.end);
    if (other < value.end && (decoder != null || !Utf8.isValid(value.bytes, other, value.end))) {
      rewrite(value, other);
    }
  }

  private void rewrite(Slice value, int asciiEnd) {
    int mark = scratch.length();
    scratch.append(value.bytes, value.start, asciiEnd);
    if (decoder != null) {
      transcode(decoder, ByteBuffer.wrap(value.bytes, asciiEnd, value.end - asciiEnd));
    } else {
      Utf8.appendRepaired(value.bytes, asciiEnd, value.end, scratch);
    }
    value.setAppended(scratch, mark, false);
  }

  private void transcode(CharsetDecoder from, ByteBuffer in) {
    char[] chars = new char[(int) (in.remaining() * from.maxCharsPerByte()) + 1];
    while (in.hasRemaining()) {
      CharBuffer out = CharBuffer.wrap(chars);
      boolean failed = from.reset().decode(in, out, true).isError();
      scratch.append(new String(chars, 0, out.position()).getBytes(StandardCharsets.UTF_8));
      if (failed) {
        Utf8.appendSpelled(in.get(), scratch);
      }
    }
  }
}
