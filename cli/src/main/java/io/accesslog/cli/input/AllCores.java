package io.accesslog.cli.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Does one thing to each of many inputs, on as many threads as there are cores. */
public final class AllCores {
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  private AllCores() {}

  /** The results in the items' order. Of several failures, the earliest item's is thrown. */
  public static <T, R> List<R> map(List<T> items, Task<T, R> task) {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      List<CompletableFuture<R>> results = new ArrayList<>();
      for (T item : items) {
        results.add(CompletableFuture.supplyAsync(() -> unchecked(task, item), pool));
      }
      return results.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    } finally {
      pool.shutdownNow();
    }
  }

  private static <T, R> R unchecked(Task<T, R> task, T item) {
    try {
      return task.apply(item);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
