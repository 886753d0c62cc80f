package io.accesslog.engines.inside;

import io.accesslog.engines.Answer;
import java.io.EOFException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;

/** Answers the statements that {@link io.accesslog.engines.EngineProcess} sends. */
final class StatementLoop {
  interface Executor {
    List<String> execute(String sql) throws Exception;
  }

  private StatementLoop() {}

  /** Runs until standard input ends, then halts, since engines leave threads behind. */
  static void serve(Callable<Executor> startEngine) {
    PrintStream answers = System.out;
    System.setOut(System.err);
    try {
      Executor executor = startEngine.call();
      while (true) {
        String sql = (String) new ObjectInputStream(System.in).readObject();
        Answer answer = answer(executor, sql);
        ObjectOutputStream reply = new ObjectOutputStream(answers);
        reply.writeObject(answer);
        reply.flush();
      }
    } catch (EOFException e) {
      Runtime.getRuntime().halt(0);
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static Answer answer(Executor executor, String sql) {
    System.err.println("> " + sql);
    try {
      return Answer.of(executor.execute(sql));
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      return Answer.failed(e);
    }
  }
}
