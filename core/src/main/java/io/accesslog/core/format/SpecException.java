package io.accesslog.core.format;

/** A format, property or column that cannot be used. The message is written for the user. */
public final class SpecException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public SpecException(String message) {
    super(message);
  }

  /** Says that {@code name} is no known {@code what}, and names the nearest that is. */
  public static SpecException unknown(String what, String name, Iterable<String> known) {
    String nearest = "";
    int least = Integer.MAX_VALUE;
    for (String candidate : known) {
      // An abbreviation is nearer than its count of missing letters suggests.
      int distance = candidate.contains(name) ? 3 : 2 * editDistance(name, candidate);
      if (distance < least) {
        least = distance;
        nearest = candidate;
      }
    }
    return new SpecException(
        "Unknown " + what + " '" + name + "': the nearest valid name is '" + nearest + "'.");
  }

  private static int editDistance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
