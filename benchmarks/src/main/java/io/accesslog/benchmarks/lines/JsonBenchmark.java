package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.generator.JsonStyle;
import io.accesslog.benchmarks.generator.Traffic;
import io.accesslog.serde.AccessLogSerDe;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.JsonSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Ten columns of one JSON line, by one contender. */
@State(Scope.Thread)
public class JsonBenchmark {
  /** Who reads. */
  public enum Reader {
    JSON_SERDE,
    ROWS,
    BATCHES
  }

  private static final Text USER_AGENT = new Text("User-Agent");

  @Param public JsonStyle style;
  @Param public Reader reader;

  private Scan scan;

  @Setup
  public void open() throws IOException, SerDeException {
    scan = scan(reader, style, lines(style, Lines.COUNT));
    Lines.pack();
  }

  @Benchmark
  @OperationsPerInvocation(Lines.COUNT)
  public void read(Blackhole blackhole) throws IOException, SerDeException {
    scan.run(blackhole::consume);
  }

  static List<Text> lines(JsonStyle style, int count) {
    return Traffic.busy(count).map(style::line).map(Text::new).toList();
  }

  static Scan scan(Reader reader, JsonStyle style, List<Text> lines)
      throws IOException, SerDeException {
    return switch (reader) {
      case JSON_SERDE -> jsonSerDe(style, lines);
      case ROWS ->
          new RowScan(Tables.initialize(new AccessLogSerDe(), JsonTables.ours(style)), lines);
      case BATCHES -> new BatchScan(JsonTables.ours(style), lines);
    };
  }

  /** JsonSerDe's rows and structs are lists, so it is spared the object inspectors. */
  private static Scan jsonSerDe(JsonStyle style, List<Text> lines) throws SerDeException {
    AbstractSerDe serde = Tables.initialize(new JsonSerDe(), JsonTables.jsonSerDe(style));
    return sink -> {
      for (Text line : lines) {
        flatten(serde.deserialize(line), sink);
      }
    };
  }

  private static void flatten(@Nullable Object value, Scan.Sink sink) {
    if (value instanceof List<?> parts) {
      parts.forEach(part -> flatten(part, sink));
    } else if (value instanceof Map<?, ?> headers) {
      flatten(headers.get(USER_AGENT), sink);
    } else {
      sink.accept(value);
    }
  }
}
