package io.accesslog.core.match.regex;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** A part of a parsed regex. Immutable. */
final class Node {
  static final int UNBOUNDED = Integer.MAX_VALUE;

  enum Kind {
    /** One byte of a literal. */
    BYTE,
    /** One character of a class, which holds either all bytes over 127 or none. */
    CLASS,
    SEQUENCE,
    ALTERNATIVES,
    CAPTURE,
    /** Keeps the first way in which its part matches. */
    ATOMIC,
    GREEDY,
    LAZY,
    /** {@code $}. */
    END
  }

  final Kind kind;
  final List<Node> parts;
  final BitSet members;
  final int group;

  /** How often the parts are matched. */
  final int min;

  final int max;

  private Node(Kind kind, List<Node> parts, BitSet members, int group, int min, int max) {
    this.kind = kind;
    this.parts = parts;
    this.members = members;
    this.group = group;
    this.min = min;
    this.max = max;
  }

  static Node ofByte(int value) {
    BitSet only = new BitSet();
    only.set(value & 0xFF);
    return new Node(Kind.BYTE, Collections.emptyList(), only, 0, 1, 1);
  }

  static Node ofClass(BitSet members) {
    return new Node(Kind.CLASS, Collections.emptyList(), members, 0, 1, 1);
  }

  static Node of(Kind kind, List<Node> parts) {
    return new Node(kind, parts, new BitSet(), 0, 1, 1);
  }

  Node captured(int number) {
    return new Node(Kind.CAPTURE, Collections.singletonList(this), new BitSet(), number, 1, 1);
  }

  Node atomic() {
    return of(Kind.ATOMIC, Collections.singletonList(this));
  }

  Node repeated(Kind greed, int least, int most) {
    return new Node(greed, Collections.singletonList(this), new BitSet(), 0, least, most);
  }

  Node part() {
    return parts.get(0);
  }

  boolean isOneCharacter() {
    return kind == Kind.CLASS || (kind == Kind.BYTE && members.length() <= 0x80);
  }

  boolean isRepeat() {
    return kind == Kind.GREEDY || kind == Kind.LAZY;
  }

  boolean captures() {
    return kind == Kind.CAPTURE || parts.stream().anyMatch(Node::captures);
  }

  boolean capturesAtomically() {
    return kind == Kind.ATOMIC ? captures() : parts.stream().anyMatch(Node::capturesAtomically);
  }

  /** Whether there is more than one way through it. */
  boolean hasChoice() {
    return kind == Kind.ALTERNATIVES || min != max || parts.stream().anyMatch(Node::hasChoice);
  }

  boolean mayBeEmpty() {
    if (kind == Kind.ALTERNATIVES) {
      return parts.stream().anyMatch(Node::mayBeEmpty);
    }
    return kind != Kind.BYTE
        && kind != Kind.CLASS
        && (min == 0 || parts.stream().allMatch(Node::mayBeEmpty));
  }

  /** The bytes that a match can start with. */
  BitSet firstBytes() {
    BitSet first = (BitSet) members.clone();
    for (Node part : parts) {
      first.or(part.firstBytes());
      if (kind == Kind.SEQUENCE && !part.mayBeEmpty()) {
        break;
      }
    }
    return first;
  }

  /** The most times that a match can hold the byte. */
  int mostOf(char value) {
    long count = members.get(value) ? 1 : 0;
    for (Node part : parts) {
      int inPart = part.mostOf(value);
      count = kind == Kind.ALTERNATIVES ? Math.max(count, inPart) : count + inPart;
    }
    return (int) Math.min(Math.min(count, UNBOUNDED) * max, UNBOUNDED);
  }
}
