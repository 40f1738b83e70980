package org.envmatrix.verdict;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.function.UnaryOperator;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.redact.Redaction;

/** What became of one cell on one host. */
public record CellResult(Cell axes, Verdict verdict, Host host, Attempt attempt, Origin origin) {
  public String id() {
    return axes.id();
  }

  /** What the cell printed. */
  public String log() {
    return attempt.log();
  }

  /** Whether the cell was broken on purpose, and so says nothing about what works. */
  public boolean faulted() {
    return !axes.fault().equals(Axis.FAULT.defaultValue());
  }

  /** Whether the process mapped a library of the cell's CUDA. The driver and cuDNN are not. */
  public boolean mappedToolkit() {
    return attempt.loaded().stream()
        .anyMatch(library -> !library.startsWith("libcuda.so") && !library.startsWith("libcudnn"));
  }

  /** Whether the program was built with another release of the cell's binding than it ran with. */
  public boolean replacesOwnRelease() {
    String own = origin.builtWith().get(axes.binding());
    return own != null
        && !own.equals(axes.version())
        && (!axes.isAsBuilt() || origin.hasLocalBinding());
  }

  public CellResult withOrigin(Origin other) {
    return new CellResult(axes, verdict, host, attempt, other);
  }

  /**
   * The reason for an untested cell can come from the host, and is cleaned more strictly. The names
   * of tests are cleaned alike with any status, so that the gate can match them.
   */
  public CellResult redacted(Redaction redaction) {
    UnaryOperator<String> clean =
        verdict.status().tested() ? redaction::text : redaction::hostMessage;
    return new CellResult(
        axes, verdict.edited(clean), host, attempt.edited(clean, redaction::text), origin);
  }

  /** The flat form of results.json and of the CSV table. */
  @JsonValue
  public StoredResult stored() {
    return StoredResult.of(this);
  }
}
