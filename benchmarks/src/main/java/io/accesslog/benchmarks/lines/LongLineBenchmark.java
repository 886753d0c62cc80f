package io.accesslog.benchmarks.lines;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One huge line of the bytes that make a backtracking parser slow. */
@State(Scope.Thread)
public class LongLineBenchmark {
  /** What the line is made of. */
  public enum Filler {
    QUOTES("\""),
    SPACES(" "),
    BACKSLASHES("\\");

    private final String text;

    Filler(String text) {
      this.text = text;
    }
  }

  /** Where the filler is. */
  public enum Place {
    LINE("%s"),
    BODY(
        "\"192.0.2.1\" \"-\" \"02/Mar/2026:08:00:00 +0800\" \"POST / HTTP/1.1\" \"200\" \"5\" %s \"-\" \"-\" \"-\" \"example.com\""),
    AGENT(
        "\"192.0.2.1\" \"-\" \"02/Mar/2026:08:00:00 +0800\" \"GET / HTTP/1.1\" \"200\" \"5\" - \"-\" \"%s\" \"-\" \"example.com\"");

    private final String template;

    Place(String template) {
      this.template = template;
    }
  }

  @Param public Filler filler;
  @Param public Place place;
  @Param public Mode mode;

  @Param({"1", "10"})
  public int size;

  private Scan scan;

  @Setup
  public void open() throws IOException, SerDeException {
    Text line = new Text(place.template.replace("%s", filler.text.repeat(size * 1_000_000)));
    scan = mode.open(Feature.GOOD_LINES.table(), List.of(line));
  }

  @Benchmark
  public void read(Blackhole blackhole) throws IOException, SerDeException {
    scan.run(blackhole::consume);
  }
}
