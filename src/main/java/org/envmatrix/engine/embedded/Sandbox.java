package org.envmatrix.engine.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.Workers;
import org.envmatrix.engine.BoundedOutput;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Limits;
import org.envmatrix.engine.Observation;
import org.envmatrix.engine.Observation.Ending;

/** One bubblewrap process, from its start until nothing is left of its cell. */
final class Sandbox {
  /** Unless the command was started, the output and the exit status are bubblewrap's own. */
  record Attempt(boolean commandStarted, Observation seen) {}

  private static final Pattern INIT = Pattern.compile("\"child-pid\": *(\\d+)");

  /** bubblewrap reports this only for a command that it really executed. */
  private static final Pattern EXIT = Pattern.compile("\"exit-code\": *(\\d+)");

  static final String NOT_STARTED = "The sandbox did not start: ";
  private static final int SECONDS_TO_DIE = 30;

  private final long started = System.nanoTime();
  private final Process bwrap;
  private final Limits limits;

  private Sandbox(Process bwrap, Limits limits) {
    this.bwrap = bwrap;
    this.limits = limits;
  }

  static Observation run(BubblewrapLauncher launcher, BubblewrapArguments arguments, Limits limits)
      throws EngineException, InterruptedException {
    Attempt attempt = attempt(launcher, arguments, limits);
    if (!attempt.commandStarted()) {
      throw failure(attempt.seen());
    }
    return attempt.seen();
  }

  static Attempt attempt(BubblewrapLauncher launcher, BubblewrapArguments arguments, Limits limits)
      throws EngineException, InterruptedException {
    try {
      Attempt attempt = new Sandbox(launcher.start(arguments), limits).observe();
      launcher.checkOpen();
      return attempt;
    } catch (IOException | ExecutionException e) {
      throw new EngineException(
          "The sandbox could not be run: " + e.getMessage(),
          "Check the cell's command, and that this machine has memory and processes to spare.",
          e);
    }
  }

  private Attempt observe()
      throws IOException, ExecutionException, EngineException, InterruptedException {
    Future<String> output = Workers.inBackground(this::readOutput);
    try (BufferedReader status = bwrap.errorReader(UTF_8)) {
      Optional<ProcessHandle> init = next(status, INIT).flatMap(ProcessHandle::of);
      Ending ending;
      try {
        ending = watch(init);
      } finally {
        end(init);
      }
      if (ending != Ending.EXITED) {
        return new Attempt(
            true, new Observation(ending, Observation.KILLED, output.get(), millis()));
      }
      Optional<Integer> exit = next(status, EXIT);
      var seen = new Observation(ending, exit.orElse(bwrap.exitValue()), output.get(), millis());
      return new Attempt(exit.isPresent(), seen);
    }
  }

  private String readOutput() throws IOException {
    var output = new BoundedOutput(limits.outputBytes());
    try (InputStream stream = bwrap.getInputStream()) {
      stream.transferTo(output);
    }
    return output.text();
  }

  private static Optional<Integer> next(BufferedReader status, Pattern field) throws IOException {
    for (String line = status.readLine(); line != null; line = status.readLine()) {
      Matcher matcher = field.matcher(line);
      if (matcher.find()) {
        return Optional.of(Integer.valueOf(matcher.group(1)));
      }
    }
    return Optional.empty();
  }

  private Ending watch(Optional<ProcessHandle> init) throws InterruptedException {
    var watchdog = new LimitWatchdog(limits);
    for (long pause = LimitWatchdog.FIRST_MILLIS;
        !bwrap.waitFor(Math.min(pause, limits.millis() - millis()), MILLISECONDS);
        pause = LimitWatchdog.MILLIS) {
      Optional<Ending> breach =
          millis() >= limits.millis() ? Optional.of(Ending.TIMEOUT) : init.flatMap(watchdog::check);
      if (breach.isPresent()) {
        return breach.get();
      }
    }
    return Ending.EXITED;
  }

  /**
   * Linux kills a whole namespace with its first process, and lets that one end last. An interrupt
   * does not cut the wait short.
   */
  private void end(Optional<ProcessHandle> init) throws EngineException {
    init.ifPresent(ProcessHandle::destroyForcibly);
    long deadline = System.nanoTime() + SECONDS.toNanos(SECONDS_TO_DIE);
    while (bwrap.isAlive() || init.filter(LimitWatchdog::isRunning).isPresent()) {
      if (System.nanoTime() - deadline > 0) {
        bwrap.destroyForcibly();
        throw new EngineException(
            "A cell is still there " + SECONDS_TO_DIE + " s after it was killed.",
            "It is stuck in the kernel, most often in the GPU driver: see dmesg and nvidia-smi.");
      }
      LockSupport.parkNanos(200_000);
    }
  }

  private static EngineException failure(Observation bwrap) {
    int status = bwrap.exitStatus();
    if (status > 128) {
      return new EngineException(
          "Signal " + (status - 128) + " ended the sandbox from outside.", "Run the cell again.");
    }
    return new EngineException(
        NOT_STARTED + bwrap.output().strip(),
        "If a file of the image is missing, delete envmatrix's cache folder and run again.");
  }

  private long millis() {
    return NANOSECONDS.toMillis(System.nanoTime() - started);
  }
}
