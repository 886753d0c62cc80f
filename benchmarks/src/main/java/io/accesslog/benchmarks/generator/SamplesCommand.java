package io.accesslog.benchmarks.generator;

import io.accesslog.benchmarks.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Writes the small logs that the docs and tests use. */
@Command(name = "samples", description = "Rewrite samples/*.log.")
public final class SamplesCommand implements Callable<Integer> {
  /** Chosen so that a thousand requests include an upload, IPv6, proxy chains and escapes. */
  private static final long SEED = 103;

  private static final int REQUESTS_PER_DAY = 380;

  @Override
  public Integer call() throws IOException {
    writeTo(Project.resolve("samples"));
    return 0;
  }

  static void writeTo(Path folder) throws IOException {
    for (LogStyle style : LogStyle.values()) {
      int requests =
          switch (style) {
            case NGINX_QUOTED, COMBINED, INGRESS_NGINX -> 1000;
            default -> 30;
          };
      Path file = folder.resolve(style.preset() + ".log");
      style.write(Traffic.of(SEED, REQUESTS_PER_DAY).limit(requests), file);
    }
  }
}
