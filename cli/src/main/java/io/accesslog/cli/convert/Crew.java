package io.accesslog.cli.convert;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The threads of one step, and the heap that each may use. */
record Crew(int size) {
  /** Less text than this is not worth another thread, nor the file that it would write. */
  static final long SMALLEST_SHARE = 16L << 20;

  static final long LEAST_HEAP_EACH = 48L << 20;

  /** A thread that is blocked on a pipe does not notice that it should stop. */
  private static final int SECONDS_TO_STOP = 2;

  static Crew forText(long bytes) {
    Runtime machine = Runtime.getRuntime();
    long most = Math.min(machine.availableProcessors(), machine.maxMemory() / LEAST_HEAP_EACH);
    return new Crew((int) Math.max(1, Math.min(most, bytes / SMALLEST_SHARE + 1)));
  }

  /** Half of the heap is left to the collector and to long lines. */
  long memoryEach() {
    return Runtime.getRuntime().maxMemory() / 2 / size;
  }

  /** Runs the job on every thread. The first failure stops the others, and is thrown. */
  <T> List<T> run(Callable<T> job) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(size);
    try {
      CompletionService<T> jobs = new ExecutorCompletionService<>(threads);
      for (int i = 0; i < size; i++) {
        var unused = jobs.submit(job);
      }
      List<T> results = new ArrayList<>();
      while (results.size() < size) {
        results.add(jobs.take().get());
      }
      return results;
    } catch (ExecutionException e) {
      throw rethrow(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted.");
    } finally {
      stop(threads);
    }
  }

  /** A job calls this between batches. */
  static void checkStopped() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("Interrupted.");
    }
  }

  private static IOException rethrow(ExecutionException wrapper) {
    Throwable cause = wrapper.getCause();
    if (cause instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof IOException failure ? failure : new IOException(cause);
  }

  private static void stop(ExecutorService threads) {
    threads.shutdownNow();
    try {
      threads.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
