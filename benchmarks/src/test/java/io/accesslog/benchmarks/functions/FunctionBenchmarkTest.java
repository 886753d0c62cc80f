package io.accesslog.benchmarks.functions;

import static org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch.DEFAULT_SIZE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.BooleanWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each contender really produces the values, and the same ones as its rivals. */
class FunctionBenchmarkTest {
  private static final int CHECKED_ROWS = 4 * DEFAULT_SIZE;

  @ParameterizedTest
  @MethodSource("calls")
  void rows(String call) throws HiveException {
    RowRunner rows = new RowRunner(named(call));
    Set<String> distinct = new HashSet<>();
    int values = 0;
    for (int row = 0; row < CHECKED_ROWS; row++) {
      String value = text(rows.evaluate(row));
      distinct.add(value);
      values += value == null ? 0 : 1;
    }

    // Only some URIs have the parameter.
    assertThat(values).isGreaterThan(CHECKED_ROWS / (call.equals("uri_param") ? 10 : 2));
    if (call.equals("ip_lookup new clients")) {
      assertThat(distinct).containsExactly("CN");
    } else {
      assertThat(distinct).hasSizeGreaterThan(1);
    }
  }

  @ParameterizedTest
  @MethodSource("calls")
  void batches(String call) throws HiveException {
    RowRunner rows = new RowRunner(named(call));
    BatchRunner batches = new BatchRunner(named(call));
    for (int first = 0; first < CHECKED_ROWS; first += DEFAULT_SIZE) {
      ColumnVector results = batches.evaluate(first / DEFAULT_SIZE);
      for (int row = 0; row < DEFAULT_SIZE; row++) {
        assertThat(text(results, row)).isEqualTo(text(rows.evaluate(first + row)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("rivalled")
  void rivals(String call) throws HiveException {
    RowRunner ours = new RowRunner(named(call));
    RowRunner theirs = new RowRunner(named(call).rival().orElseThrow());
    for (int row = 0; row < CHECKED_ROWS; row++) {
      String value = text(ours.evaluate(row));
      // The tutorial has no prefix for IPv6.
      assertThat(text(theirs.evaluate(row))).isEqualTo(value.equals("2001:db8") ? null : value);
    }
  }

  @Test
  void theRegexFindsMostOfTheSameRobots() throws HiveException {
    RowRunner ours = new RowRunner(named("ua_kind"));
    RowRunner theirs = new RowRunner(named("ua_kind").rival().orElseThrow());
    int robots = 0;
    int agreed = 0;
    for (int row = 0; row < CHECKED_ROWS; row++) {
      boolean matched = "1".equals(text(theirs.evaluate(row)));
      if ("browser".equals(text(ours.evaluate(row)))) {
        assertThat(matched).isFalse();
      } else {
        robots++;
        agreed += matched ? 1 : 0;
      }
    }

    assertThat(agreed).isGreaterThan(robots / 2);
  }

  private static Workload named(String call) {
    return Workload.named(call, new Agents(Agents.GENERATED));
  }

  static List<String> calls() {
    return Workload.names();
  }

  static Stream<String> rivalled() {
    return calls().stream()
        .filter(call -> !call.startsWith("ua_kind") && named(call).rival().isPresent());
  }

  /** Times are epoch seconds, and truth is 1 or 0. */
  private static String text(Object writable) {
    if (writable instanceof TimestampWritableV2 time) {
      return String.valueOf(time.getSeconds());
    }
    if (writable instanceof BooleanWritable truth) {
      return truth.get() ? "1" : "0";
    }
    return Objects.toString(writable, null);
  }

  private static String text(ColumnVector column, int row) {
    if (column.isNull[row]) {
      return null;
    }
    if (column instanceof TimestampColumnVector times) {
      return String.valueOf(times.time[row] / 1000);
    }
    return column instanceof LongColumnVector numbers
        ? String.valueOf(numbers.vector[row])
        : ((BytesColumnVector) column).toString(row);
  }
}
