package io.accesslog.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A running engine's JVM. Statements go to its standard input, and answers come back. */
public final class EngineProcess implements Session, AutoCloseable {
  private static final int MINUTES_PER_STATEMENT = 5;

  private final Process process;
  private final Path log;

  EngineProcess(List<String> command, Path scratch, Path log) throws IOException {
    this.log = log;
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    this.process = builder.directory(scratch.toFile()).redirectError(log.toFile()).start();
  }

  @Override
  public Answer attempt(String sql) {
    CompletableFuture<?> watchdog =
        CompletableFuture.runAsync(
            this::close, CompletableFuture.delayedExecutor(MINUTES_PER_STATEMENT, MINUTES));
    try {
      long logStart = Files.size(log);
      ObjectOutputStream request = new ObjectOutputStream(process.getOutputStream());
      request.writeObject(sql);
      request.flush();
      Answer answer = (Answer) new ObjectInputStream(process.getInputStream()).readObject();
      // Local MapReduce gives only a return code. The task's error is in the log.
      if (answer.error() != null && answer.error().contains("MapRedTask")) {
        return new Answer(answer.rows(), answer.error() + "\n" + logFrom(logStart));
      }
      return answer;
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The engine died or hung: see " + log, e);
    } finally {
      watchdog.cancel(false);
    }
  }

  private String logFrom(long start) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(start);
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
