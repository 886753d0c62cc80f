package io.accesslog.cli.convert;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each thread a text of its own while there are any, and then a share in a large one. */
final class TextQueue {
  private final Deque<LogText> waiting;
  private final Deque<SharedText> large = new ArrayDeque<>();

  TextQueue(List<LogText> texts) {
    waiting = new ArrayDeque<>(texts);
  }

  /** Null when all is read, or is being read by the threads that will finish it. */
  synchronized @Nullable SharedText next() {
    large.removeIf(SharedText::hasEnded);
    LogText fresh = waiting.poll();
    SharedText text = fresh != null ? new SharedText(fresh) : large.poll();
    if (text != null && text.text().size() >= Crew.SMALLEST_SHARE) {
      large.add(text);
    }
    return text;
  }
}
