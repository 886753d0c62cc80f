package io.accesslog.core.agent;

import io.accesslog.core.text.ByteSink;
import io.accesslog.core.text.Bytes;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The answers for recent user agents, since a log repeats few of them. It holds a bounded number,
 * and starts again when full. For one thread.
 */
public final class AgentCache<T> {
  private static final int SLOT_BITS = 13;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final int MOST_BYTES = 1 << 20;

  /** Clients choose their agents, and so could make any number of them share a slot. */
  private static final int MOST_PROBES = 8;

  private static final long MIX = 0x9E3779B97F4A7C15L;

  private final Function<AgentText, T> question;
  private final AgentText text = new AgentText();
  private final ByteSink agents = new ByteSink();
  private final int[] starts = new int[SLOTS];
  private final int[] lengths = new int[SLOTS];
  private final @Nullable Object[] answers = new Object[SLOTS];
  private int count;

  public AgentCache(Function<AgentText, T> question) {
    this.question = question;
  }

  /** The answer for an agent as it was logged. */
  @SuppressWarnings("unchecked") // Only the question's answers are stored.
  public T get(byte[] bytes, int start, int end) {
    int length = Math.min(end - start, AgentText.MOST_BYTES);
    int slot = slotOf(bytes, start, length);
    for (int probes = 0; probes < MOST_PROBES; probes++) {
      Object answer = answers[slot];
      if (answer == null) {
        break;
      }
      if (lengths[slot] == length && isAt(starts[slot], bytes, start, length)) {
        return (T) answer;
      }
      slot = (slot + 1) % SLOTS;
    }
    return ask(slot, bytes, start, length);
  }

  private T ask(int slot, byte[] bytes, int start, int length) {
    text.set(bytes, start, start + length);
    T answer = question.apply(text);
    if (count == SLOTS / 2 || agents.length() > MOST_BYTES) {
      Arrays.fill(answers, null);
      agents.clear();
      count = 0;
    } else {
      starts[slot] = agents.length();
      lengths[slot] = length;
      answers[slot] = answer;
      agents.append(bytes, start, start + length);
      count++;
    }
    return answer;
  }

  private boolean isAt(int stored, byte[] bytes, int start, int length) {
    byte[] known = agents.array();
    int last = (length - 1) & -Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      if (Bytes.word(known, stored + i) != Bytes.word(bytes, start + i)) {
        return false;
      }
    }
    return lastWord(known, stored, length) == lastWord(bytes, start, length);
  }

  private static int slotOf(byte[] bytes, int start, int length) {
    long hash = lastWord(bytes, start, length);
    for (int i = 0; i < length - Long.BYTES; i += Long.BYTES) {
      hash = Long.rotateLeft(hash, 23) + Bytes.word(bytes, start + i) * MIX;
    }
    return (int) (((hash ^ (hash >>> 32)) * MIX) >>> (Long.SIZE - SLOT_BITS));
  }

  /** The last eight bytes, or all of a shorter text. */
  private static long lastWord(byte[] bytes, int start, int length) {
    if (length >= Long.BYTES) {
      return Bytes.word(bytes, start + length - Long.BYTES);
    }
    return length == 0 ? 0 : Bytes.paddedWord(bytes, start) << (Byte.SIZE * (Long.BYTES - length));
  }
}
