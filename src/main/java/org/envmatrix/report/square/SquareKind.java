package org.envmatrix.report.square;

import java.util.Comparator;
import org.envmatrix.Word;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Verdict;

/**
 * What a square of a table can say. Neither a driver that is too old nor a program's own failure is
 * shown as the pair's fault.
 */
public enum SquareKind implements Word {
  PASS("pass", "Ran on a real GPU and was checked.", "M3 8.5l3.5 3.5L13 4.5"),
  LOADS(
      "loads", "Got as far as it can without a GPU. Not a pass.", "M8 3a5 5 0 100 10A5 5 0 008 3"),
  PARTLY(
      "partly",
      "Some of its cells pass on a GPU, and others fail.",
      "M8 2.5l6 10.5H2zM8 7v1.5M8 10.8v.1"),
  LOADS_PARTLY(
      "loads in part",
      "Some of its cells load and others fail. Not a pass.",
      "M8 3a5 5 0 100 10A5 5 0 008 3v10"),
  DISAGREE(
      "hosts disagree", "Fails on one host, and not on another.", "M3 6h10M3 10h10M11 2.5l-6 11"),
  NEEDS_DRIVER(
      "needs driver",
      "Failed because the driver that was tried is too old.",
      "M8 13V3M4 7l4-4 4 4"),
  PROGRAM_FAILS(
      "program fails",
      "The program fails by itself. Nothing points to CUDA, the binding or Java as the cause.",
      "M8 3v6M8 12.5v.1"),
  FAIL("fail", "This combination does not work.", "M4.5 4.5l7 7M11.5 4.5l-7 7"),
  SKIPPED(
      "skipped",
      "Nothing to test: that version lacks a library, or the program never used CUDA.",
      "M4 8h8"),
  ERROR(
      "error",
      "Could not be tested, which says nothing about compatibility.",
      "M5.5 5.5A2.5 2.5 0 119 7.8C8.3 8.2 8 8.7 8 9.5M8 12.5v.1");

  /** The order of legends and summaries, in which the kinds are declared. */
  public static final Comparator<SquareKind> BEST_FIRST = Comparator.naturalOrder();

  private final String label;
  private final String meaning;
  private final String icon;

  SquareKind(String label, String meaning, String icon) {
    this.label = label;
    this.meaning = meaning;
    this.icon = icon;
  }

  public static SquareKind of(Verdict verdict) {
    return switch (verdict.status()) {
      case PASS -> PASS;
      case LOADS -> LOADS;
      case FAIL -> {
        if (verdict.cause() == Cause.NOT_ENVIRONMENT) {
          yield PROGRAM_FAILS;
        }
        yield verdict.needsDriver() == null ? FAIL : NEEDS_DRIVER;
      }
      case SKIPPED -> SKIPPED;
      case ERROR -> ERROR;
    };
  }

  public String label() {
    return label;
  }

  public String meaning() {
    return meaning;
  }

  /** An SVG path to be stroked in a square of 16 units. */
  public String icon() {
    return icon;
  }

  /** For Markdown, which has no colours. */
  public String emoji() {
    return switch (this) {
      case PASS -> "✅";
      case FAIL -> "❌";
      case LOADS -> "🔹";
      case PARTLY -> "🔶";
      case LOADS_PARTLY -> "🔸";
      case DISAGREE -> "🔀";
      case NEEDS_DRIVER -> "🔧";
      case PROGRAM_FAILS -> "🐞";
      case SKIPPED -> "➖";
      case ERROR -> "❔";
    };
  }

  /** Whether some of its results fail and others do not. */
  public boolean isSplit() {
    return this == PARTLY || this == LOADS_PARTLY || this == DISAGREE;
  }

  public boolean fails() {
    return this == FAIL || this == NEEDS_DRIVER || this == PROGRAM_FAILS;
  }

  public boolean works() {
    return this == PASS || this == LOADS;
  }
}
