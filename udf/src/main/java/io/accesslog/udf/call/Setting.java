package io.accesslog.udf.call;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * Text that is compiled before use, such as a pattern or a list of networks. A constant is compiled
 * once; a column's recent values are remembered.
 */
public final class Setting<T> extends Argument {
  private static final int MOST_REMEMBERED = 1024;
  private static final int MOST_REMEMBERED_BYTES = 1 << 20;

  private final Function<String, T> compiler;
  private final boolean keepsSpaces;
  private final Map<Text, Compiled<T>> recent = new HashMap<>();
  private final Text probe = new Text();
  private long rememberedBytes;
  private @Nullable Compiled<T> current;

  Setting(String name, Function<String, T> compiler, boolean keepsSpaces) {
    super(name, Type.TEXT);
    this.keepsSpaces = keepsSpaces;
    this.compiler = compiler;
  }

  /** False when an optional setting was left out. */
  public boolean isPresent() {
    return current != null;
  }

  public T get() {
    if (current == null || current.value == null) {
      throw new IllegalStateException(name + " has no value");
    }
    return current.value;
  }

  @Override
  boolean acceptText(byte[] bytes, int start, int paddedEnd) {
    int end = keepsSpaces ? paddedEnd : CharPadding.start(bytes, start, paddedEnd);
    if (current == null || !current.isFrom(bytes, start, end)) {
      probe.set(bytes, start, end - start);
      Compiled<T> known = recent.get(probe);
      current = known != null ? known : remember(new Compiled<>(new Text(probe), compiler));
    }
    return current.value != null;
  }

  @Override
  @Nullable String mistake() {
    return current == null ? null : current.mistake;
  }

  private Compiled<T> remember(Compiled<T> compiled) {
    if (recent.size() == MOST_REMEMBERED || rememberedBytes > MOST_REMEMBERED_BYTES) {
      recent.clear();
      rememberedBytes = 0;
    }
    recent.put(compiled.source, compiled);
    rememberedBytes += compiled.source.getLength();
    return compiled;
  }

  private static final class Compiled<T> {
    final Text source;
    @Nullable T value;
    @Nullable String mistake;

    Compiled(Text source, Function<String, T> compiler) {
      this.source = source;
      try {
        value = compiler.apply(source.toString());
      } catch (IllegalArgumentException e) {
        mistake = e.getMessage();
      }
    }

    boolean isFrom(byte[] bytes, int start, int end) {
      return WritableComparator.compareBytes(
              source.getBytes(), 0, source.getLength(), bytes, start, end - start)
          == 0;
    }
  }
}
