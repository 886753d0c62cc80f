package io.accesslog.benchmarks.queries;

import static java.util.stream.Collectors.joining;

import io.accesslog.benchmarks.functions.Workload;
import io.accesslog.benchmarks.lines.Lines;
import io.accesslog.benchmarks.lines.TableCase;
import io.accesslog.benchmarks.lines.Tables;
import io.accesslog.cli.query.SqlText;
import io.accesslog.core.schema.TableSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/**
 * A preset, feature or function as SQL: its data, the table over it and what to select.
 *
 * @param table the column list and storage of the table, on a route
 * @param counts the SELECT list, which makes Hive compute every value and do little else
 * @param functions what the list calls: each one's class by its name
 */
record SqlCase(
    Data data, Function<Route, String> table, String counts, Map<String, String> functions) {
  /** Writes a file of the case's first rows. */
  interface Data {
    Path write(Scratch scratch, int rows) throws IOException;
  }

  /** The suffix says whether its files are compressed. */
  static SqlCase of(TableCase source, String suffix) {
    List<String> names = Tables.names(source.table());
    Map<String, String> properties = new TreeMap<>();
    source.table().stringPropertyNames().stream()
        .filter(TableSpec::isProperty)
        .forEach(key -> properties.put(key, source.table().getProperty(key)));
    List<TypeInfo> types = Tables.types(source.table());
    String counts =
        IntStream.range(0, names.size())
            .mapToObj(i -> count(SqlText.identifier(names.get(i)), types.get(i)))
            .collect(joining(", "));
    return new SqlCase(
        (scratch, rows) ->
            scratch.file("access.log" + suffix, Lines.join(source.lines().apply(rows))),
        route -> columnList(names, types::get) + route.storage(properties),
        counts,
        Map.of());
  }

  /** Over ORC, since reading text would cost Hive ten times as much as the call. */
  static SqlCase of(Workload workload) {
    String arguments =
        Stream.concat(
                workload.columnNames().stream(),
                workload.constants().stream().map(SqlCase::literal))
            .collect(joining(", "));
    Class<?> function = workload.function().getClass();
    String name = function.getAnnotation(Description.class).name();
    return new SqlCase(
        (scratch, rows) -> writeOrc(workload, rows, scratch.newFile("arguments.orc")),
        route -> columnList(workload.columnNames(), workload::type) + "STORED AS ORC",
        "count(" + name + "(" + arguments + "))",
        Map.of(name, function.getName()));
  }

  private static Path writeOrc(Workload workload, int rows, Path file) throws IOException {
    TypeDescription schema = TypeDescription.createStruct();
    VectorizedRowBatch batch = new VectorizedRowBatch(workload.columns().size(), rows);
    for (int i = 0; i < batch.numCols; i++) {
      schema.addField(
          workload.columnNames().get(i),
          TypeDescription.fromString(workload.type(i).getTypeName()));
      batch.cols[i] = workload.vector(i, 0, rows);
    }
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(new Configuration()).setSchema(schema).compress(CompressionKind.NONE);
    try (Writer orc = OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
      orc.addRowBatch(batch);
    }
    return file;
  }

  /** Hive does not vectorize the count of an ARRAY or a MAP. */
  private static String count(String column, TypeInfo type) {
    String first =
        switch (type.getCategory()) {
          case LIST -> "[0]";
          case MAP -> "['id']";
          default -> "";
        };
    return "count(" + column + first + ")";
  }

  private static String columnList(List<String> names, IntFunction<TypeInfo> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> SqlText.identifier(names.get(i)) + " " + types.apply(i).getTypeName())
        .collect(joining(", ", "(", ") "));
  }

  private static String literal(Object constant) {
    return constant instanceof Map<?, ?> map
        ? map.entrySet().stream()
            .map(entry -> literal(entry.getKey()) + ", " + literal(entry.getValue()))
            .collect(joining(", ", "map(", ")"))
        : SqlText.literal(constant.toString());
  }
}
