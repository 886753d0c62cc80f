package io.accesslog.benchmarks.generator;

import java.util.HexFormat;
import java.util.List;

/** Seeded random choices (SplitMix64 and StrictMath), the same on every JDK and processor. */
final class Dice {
  private long state;

  Dice(long seed) {
    state = seed;
  }

  long next() {
    state += 0x9E3779B97F4A7C15L;
    long mixed = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  double fraction() {
    return (next() >>> 11) * 0x1p-53;
  }

  boolean chance(double probability) {
    return fraction() < probability;
  }

  int below(int bound) {
    return (int) (fraction() * bound);
  }

  int between(int low, int high) {
    return low + below(high - low + 1);
  }

  /** A rank below {@code bound} by Zipf's law: a few are very common and the tail is long. */
  int skewed(int bound) {
    return (int) StrictMath.pow(bound + 1.0, fraction()) - 1;
  }

  /** One of {@code choices}, the early ones far more often. */
  <T> T skewed(List<T> choices) {
    return choices.get(skewed(choices.size()));
  }

  double exponential(double mean) {
    return -mean * StrictMath.log(1 - fraction());
  }

  /** A size or a duration: mostly near {@code median}, now and then many times it. */
  int around(int median) {
    double bell = fraction() + fraction() + fraction() + fraction() - 2;
    return 1 + (int) (median * StrictMath.exp(1.8 * bell));
  }

  String hex(int digits) {
    StringBuilder text = new StringBuilder();
    while (text.length() < digits) {
      text.append(HexFormat.of().toHexDigits(next()));
    }
    return text.substring(0, digits);
  }

  String uuid() {
    return hex(8) + "-" + hex(4) + "-4" + hex(3) + "-a" + hex(3) + "-" + hex(12);
  }
}
