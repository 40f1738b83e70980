package org.envmatrix.report.square;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Checked;
import org.envmatrix.verdict.LoadFinding.MissingLibrary;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.TestResult;
import org.envmatrix.verdict.Verdict;

/** The few words that say of one result how it was checked, or why it fails. */
public final class ResultWords {

  private static final int LONGEST_STOP = 200;

  private ResultWords() {}

  /** What goes with the label of the result's own kind. It may be empty. */
  public static String note(CellResult result) {
    if (result.verdict() instanceof Verdict.Pass pass) {
      return check(pass.checked());
    } else if (result.verdict().cause() == Cause.NOT_ENVIRONMENT) {
      return "by itself";
    }
    return neededDriver(result).isEmpty() ? whyItFails(result) : neededDriver(result);
  }

  /** Empty unless it fails. */
  public static String whyItFails(CellResult result) {
    if (!(result.verdict() instanceof Verdict.Fail fail)) {
      return "";
    } else if (!neededDriver(result).isEmpty()) {
      return "needs driver " + neededDriver(result);
    }
    if (fail.cause() != Cause.NOT_ENVIRONMENT
        && !fail.findings().isEmpty()
        && fail.findings().get(0) instanceof MissingLibrary missing) {
      CudaLibrary library = CudaLibrary.of(missing.name()).orElse(null);
      if (library != null && !library.isDriver() && !library.version().isEmpty()) {
        return "needs " + library.name() + " " + library.version();
      }
    }
    TestCounts tests = result.attempt().tests();
    if (tests != null && tests.failed() > 0) {
      return PlainText.count(tests.failed(), "test") + " failed";
    }
    return switch (fail.cause()) {
      case LIBRARY_VERSION_MISMATCH -> "library version";
      case BINDING_VERSION_CONFLICT -> "version conflict";
      case NOT_ENVIRONMENT -> "the program's fault";
      case UNKNOWN -> "cause unknown";
      case API_CHANGED -> "API changed";
      case PTX_TOO_NEW -> "PTX too new";
      default -> fail.cause().word().replace('-', ' ');
    };
  }

  /** The stored words are too short for a stranger: "cpu" reads as "ran on the CPU". */
  public static String check(Checked checked) {
    return switch (checked) {
      case CPU -> "numbers checked";
      case SYMBOLS -> "linking checked";
      case EXIT_STATUS -> "exit code 0";
    };
  }

  public static String meaning(Checked checked) {
    return switch (checked) {
      case CPU -> "ran on the GPU, and its numbers equal those that the CPU computes.";
      case SYMBOLS ->
          "every function that the natives import was found, with a real GPU and driver.";
      case EXIT_STATUS -> "the program used CUDA on a host with a GPU, and exited with 0.";
    };
  }

  /** Such as "12 passed, 1 failed, 3 need a GPU". */
  public static String counts(TestCounts tests) {
    List<String> parts = new ArrayList<>();
    parts.add(tests.failed() + " failed");
    parts.add(tests.needGpu() + (tests.needGpu() == 1 ? " needs" : " need") + " a GPU");
    parts.add(tests.skipped() + " skipped");
    parts.removeIf(part -> part.startsWith("0 "));
    parts.add(0, tests.passed() + " passed");
    return String.join(", ", parts);
  }

  public static String outcome(TestResult.Outcome outcome) {
    return outcome == TestResult.Outcome.NEEDS_GPU ? "needs a GPU" : outcome.word();
  }

  /** A sentence on what stopped a program that loads, or nothing. */
  public static String stopped(Verdict verdict) {
    String evidence =
        verdict instanceof Verdict.Loads
            ? StringUtils.stripEnd(PlainText.line(verdict.evidence()), ".")
            : "";
    return evidence.isEmpty()
        ? ""
        : "After the GPU was refused, it stopped with %s; only a GPU can tell more."
            .formatted(PlainText.shorten(evidence, LONGEST_STOP));
  }

  /** The driver release that would cure a failure, or nothing. */
  public static String neededDriver(CellResult result) {
    return PlainText.line(result.verdict().needsDriver());
  }
}
