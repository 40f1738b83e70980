package org.envmatrix.run.schedule;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.envmatrix.engine.Limits;
import org.envmatrix.image.plan.AsBuilt;
import org.envmatrix.image.plan.Program;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.matrix.OwnLimits;

/**
 * The limits of a cell. By default the user's programs that run at once share most of the host's
 * memory. One that needs more than its share runs again alone, and then has all of that.
 */
final class CellLimits {
  private static final double OF_THE_HOST = 0.75;
  private static final long LEAST_SHARE = 2L << 30;

  /** The room in /tmp that a program has left when it has unpacked all its natives. */
  private static final long BESIDE_NATIVES = 1L << 30;

  /** A program may size its thread pools by the cores of a large host. */
  private static final int PROCESSES = 2048;

  /** Its 60% is a heap just small enough for the JVM's compressed pointers, and its fast start. */
  private static final long LARGEST_DEFAULT_RAM = 48L << 30;

  private CellLimits() {}

  /**
   * @param sharers how many cells run at once
   */
  static Limits of(Program program, OptionalLong hostBytes, int sharers) {
    Limits usual = Limits.DEFAULT;
    OwnLimits own = program.limits();
    long share = usual.memoryBytes();
    if (hostBytes.isPresent()) {
      long all = (long) (hostBytes.getAsLong() * OF_THE_HOST);
      share = Math.min(all, Math.max(LEAST_SHARE, all / sharers));
    }
    // Files in /tmp are in memory, and count as the cell's.
    long natives =
        Optional.ofNullable(program.user())
            .flatMap(UserCode::asBuilt)
            .map(AsBuilt::bytes)
            .orElse(0L);
    long leastTmp =
        requireNonNullElse(own.tmpBytes(), Math.max(usual.tmpBytes(), natives + BESIDE_NATIVES));
    boolean usualTmp = own.tmpBytes() == null && leastTmp == usual.tmpBytes();
    long memory =
        requireNonNullElse(
            own.memoryBytes(), usualTmp ? share : Math.max(share, leastTmp + LEAST_SHARE));
    return new Limits(
        requireNonNullElse(own.millis(), usual.millis()),
        memory,
        program.user() == null ? usual.processes() : PROCESSES,
        requireNonNullElse(own.tmpBytes(), Math.max(leastTmp, memory / 3)),
        usual.outputBytes());
  }

  /** A heap that fits the memory limit, also on engines where the JVM cannot see that limit. */
  static List<String> heapOptions(Program program, Limits limits) {
    long ram =
        requireNonNullElse(
            program.limits().memoryBytes(), Math.min(limits.memoryBytes(), LARGEST_DEFAULT_RAM));
    return program.user() == null
        ? List.of()
        : List.of("-XX:MaxRAM=" + ram, "-XX:MaxRAMPercentage=60.0");
  }
}
