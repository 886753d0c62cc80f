package io.accesslog.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Standard output, for results, and standard error, for all else. Both are UTF-8. */
public final class Console {
  private static final String ERASE_LINE = "\r\033[K";

  private final OutputStream out;
  private final PrintStream err;
  private final boolean outIsTerminal;
  private final boolean errIsTerminal;
  private boolean inIsTerminal;
  private int width = Integer.MAX_VALUE;
  private boolean statusShown;

  public Console(OutputStream out, boolean outIsTerminal, OutputStream err, boolean errIsTerminal) {
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.outIsTerminal = outIsTerminal;
    this.errIsTerminal = errIsTerminal;
  }

  /** Java cannot tell which stream is a terminal, so the launcher says. */
  public static Console ofProcess() {
    Console console =
        new Console(
            new FileOutputStream(FileDescriptor.out),
            Boolean.getBoolean("accesslog.terminal.out"),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("accesslog.terminal.err"));
    console.inIsTerminal = Boolean.getBoolean("accesslog.terminal.in");
    console.setWidth(Integer.getInteger("accesslog.terminal.columns", 0));
    return console;
  }

  public boolean inIsTerminal() {
    return inIsTerminal;
  }

  /** How many columns the terminal has, or the largest int if that is not known. */
  public int width() {
    return width;
  }

  /** Takes 0 for a width that is not known. */
  public void setWidth(int columns) {
    width = columns > 0 ? columns : Integer.MAX_VALUE;
  }

  public boolean outIsTerminal() {
    return outIsTerminal;
  }

  boolean errIsTerminal() {
    return errIsTerminal;
  }

  /** Prints lines of a result, with any controls in them spelled out. */
  public void print(List<String> lines) {
    write(lines.stream().map(line -> Escapes.visible(line) + "\n").collect(joining()));
  }

  /** Prints text that is already escaped. Unlike a PrintStream, this fails on a full disk. */
  public void write(String text) {
    try {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints one line to standard error. */
  public synchronized void note(String line) {
    showStatus("");
    err.println(Escapes.visible(line));
  }

  /** Shows a line that the next one replaces. An empty line only erases. */
  synchronized void showStatus(String line) {
    if (statusShown || !line.isEmpty()) {
      err.print(ERASE_LINE + line);
    }
    statusShown = !line.isEmpty();
  }

  public PrintWriter helpWriter() {
    return new PrintWriter(out, true, UTF_8);
  }
}
