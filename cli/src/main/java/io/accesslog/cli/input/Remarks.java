package io.accesslog.cli.input;

import static io.accesslog.cli.terminal.Amounts.count;

import io.accesslog.core.read.LineKind;
import io.accesslog.core.read.RowReader;
import io.accesslog.core.schema.Schema;
import io.accesslog.core.schema.TableSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a user should hear of lines that are good, but perhaps not what was meant. */
public final class Remarks {
  /** Follows a place, or a count of lines. */
  public static final String MAY_BE_CUT = "no line break follows, so the last value may be cut";

  private static final int FILES_NAMED = 3;

  private Remarks() {}

  /** For pieces that have been read, in which so many lines had a tail. */
  public static List<String> of(Map<String, String> properties, List<Piece> pieces, long tails) {
    List<String> remarks = new ArrayList<>();
    if (tails > 0) {
      remarks.add(
          count(tails, "tail")
              + ": text follows the format's last field, and goes to extra_fields;"
              + " 'accesslog check' shows where.");
    }
    List<Piece> unfinished = pieces.stream().filter(p -> p.unfinishedLine().length > 0).toList();
    if (!unfinished.isEmpty()) {
      RowReader row = new RowReader(Schema.of(TableSpec.of(properties), List.of()));
      List<String> names =
          unfinished.stream()
              .filter(p -> mayBeCut(row, p.unfinishedLine()))
              .map(Piece::name)
              .toList();
      if (!names.isEmpty()) {
        remarks.add("The last line of " + some(names) + " is kept, but " + MAY_BE_CUT + ".");
      }
    }
    return remarks;
  }

  /**
   * Whether a line is good, and would be as good if it went on. A closing quote, say, shows that
   * the last value is whole.
   */
  public static boolean mayBeCut(RowReader row, byte[] line) {
    byte[] longer = Arrays.copyOf(line, line.length + 1);
    longer[line.length] = '0';
    if (!isGood(row, longer, line.length)) {
      return false;
    }
    boolean hadTail = row.hasTail();
    return isGood(row, longer, longer.length) && row.hasTail() == hadTail;
  }

  /** A few of the names, and how many more there are. */
  public static String some(List<String> names) {
    String first = String.join(", ", names.subList(0, Math.min(names.size(), FILES_NAMED)));
    int more = names.size() - FILES_NAMED;
    return more > 0 ? first + " and " + count(more, "more file") : first;
  }

  private static boolean isGood(RowReader row, byte[] line, int length) {
    row.release();
    return row.read(line, 0, length) == LineKind.GOOD && !row.isBad();
  }
}
