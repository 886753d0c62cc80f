package io.accesslog.udf;

import static io.accesslog.udf.Calls.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Batches in every state that Hive leaves them in, against the same rows one at a time. */
class BatchesTest {
  private static final int ROWS = 8;
  private static final String[] VALUES = {null, "", "junk", "10.0.0.1", "192.0.2.1", "::1"};

  @Property(seed = "1")
  void projection(@ForAll long seed) throws HiveException {
    Random random = new Random(seed);
    VectorizedRowBatch batch = batch(random);
    List<Object> expected = new ArrayList<>();
    for (int row : selected(batch)) {
      expected.add(call(new ClientIp(), cell(batch, 0, row), cell(batch, 1, row)));
    }

    new ClientIp.VectorClientIp(0, 1, 2).evaluate(batch);

    assertThat(selected(batch).stream().<Object>map(row -> cell(batch, 2, row)).toList())
        .isEqualTo(expected);
  }

  @Property(seed = "2")
  void filter(@ForAll long seed) throws HiveException {
    VectorizedRowBatch batch = batch(new Random(seed));
    List<Integer> expected = new ArrayList<>();
    for (int row : selected(batch)) {
      if (Boolean.TRUE.equals(call(new IpIn(), cell(batch, 0, row), "10.0.0.0/8 ::1"))) {
        expected.add(row);
      }
    }

    new IpIn.VectorIpInFilter(0, "10.0.0.0/8 ::1".getBytes(UTF_8)).evaluate(batch);

    assertThat(selected(batch)).isEqualTo(expected);
  }

  /** The output column, too, holds what another expression left there. */
  private static VectorizedRowBatch batch(Random random) {
    VectorizedRowBatch batch = new VectorizedRowBatch(3, ROWS);
    Arrays.setAll(batch.cols, unused -> column(random));
    batch.selectedInUse = random.nextBoolean();
    batch.size = batch.selectedInUse ? 0 : random.nextInt(ROWS + 1);
    for (int row = 0; batch.selectedInUse && row < ROWS; row++) {
      if (random.nextBoolean()) {
        batch.selected[batch.size++] = row;
      }
    }
    return batch;
  }

  private static BytesColumnVector column(Random random) {
    BytesColumnVector column = new BytesColumnVector(ROWS);
    column.initBuffer();
    column.isRepeating = random.nextInt(3) == 0;
    column.noNulls = random.nextBoolean();
    for (int row = 0; row < ROWS; row++) {
      String value = VALUES[random.nextInt(VALUES.length)];
      // When noNulls is set, a stale flag means nothing.
      column.isNull[row] = value == null;
      column.setVal(row, (value == null ? "10.9.9.9" : value).getBytes(UTF_8));
    }
    return column;
  }

  private static List<Integer> selected(VectorizedRowBatch batch) {
    return IntStream.range(0, batch.size)
        .mapToObj(i -> batch.selectedInUse ? batch.selected[i] : i)
        .toList();
  }

  private static String cell(VectorizedRowBatch batch, int index, int row) {
    return ((BytesColumnVector) batch.cols[index]).toString(row);
  }
}
