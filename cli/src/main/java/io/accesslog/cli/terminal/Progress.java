package io.accesslog.cli.terminal;

import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. It appears only on a terminal, and only if work lasts. */
public final class Progress implements AutoCloseable {
  private static final int DELAY_MILLIS = 500;
  private static final int REFRESH_MILLIS = 200;
  private static final int WIDTH = 78;

  private final Console console;
  private final Supplier<ProgressBarBuilder> design;
  private final LongSupplier position;
  private final Timer timer = new Timer("progress", true);
  private @Nullable ProgressBar bar;
  private volatile boolean closed;

  private Progress(Console console, Supplier<ProgressBarBuilder> design, LongSupplier position) {
    this.console = console;
    this.design = design;
    this.position = position;
  }

  public static Progress ofBytes(Console console, String task, long total, LongSupplier done) {
    boolean small = total < 10_000_000;
    Supplier<ProgressBarBuilder> design =
        () ->
            new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setUnit(small ? "kB" : "MB", small ? 1000 : 1_000_000);
    return new Progress(console, design, () -> Math.min(total, done.getAsLong())).start();
  }

  /** For work of unknown size. */
  public static Progress ofTime(Console console, String task) {
    Supplier<ProgressBarBuilder> design =
        () ->
            new ProgressBarBuilder()
                .setRenderer(
                    (state, width) ->
                        task + ", " + state.getElapsedAfterStart().toSeconds() + " s");
    return new Progress(console, design, () -> 0).start();
  }

  private Progress start() {
    if (console.errIsTerminal()) {
      TimerTask refresh =
          new TimerTask() {
            @Override
            public void run() {
              refresh();
            }
          };
      timer.schedule(refresh, DELAY_MILLIS, REFRESH_MILLIS);
    }
    return this;
  }

  private synchronized void refresh() {
    if (closed) {
      return;
    }
    if (bar == null) {
      bar =
          design
              .get()
              .setStyle(ProgressBarStyle.UNICODE_BLOCK)
              .setUpdateIntervalMillis(REFRESH_MILLIS)
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    bar.stepTo(position.getAsLong());
  }

  private void draw(String line) {
    // Under the console's lock, so that no frame follows the erasing in close().
    synchronized (console) {
      if (!closed) {
        console.showStatus(line);
      }
    }
  }

  /** Erases the bar. May be called again. */
  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    if (bar != null) {
      bar.close();
      bar = null;
    }
    console.showStatus("");
  }
}
