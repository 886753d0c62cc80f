package io.accesslog.benchmarks;

import java.nio.file.Path;

/** Where the checkout is. */
public final class Project {
  private Project() {}

  /** {@code benchmarks/run} names the root; Maven runs tests one folder below it. */
  public static Path resolve(String path) {
    return Path.of(System.getProperty("accesslog.root", ".."), path).toAbsolutePath().normalize();
  }
}
