package org.envmatrix.engine.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.ShellWords;
import org.envmatrix.Workers;
import org.envmatrix.engine.EngineException;

/**
 * Starts bubblewrap. The process's input stream is the cell's merged output, and its error stream
 * holds bubblewrap's status lines, which the cell cannot write to.
 */
final class BubblewrapLauncher implements AutoCloseable {
  /**
   * Java can hand on no fourth descriptor, so a shell does. It reads this from a pipe, which keeps
   * text whole in any locale; the braces keep half a script from running. Its empty line says that
   * it has read the script, and the rest of the pipe is for bubblewrap.
   */
  private static final String SCRIPT =
      "{ ulimit -c 0; echo; exec %s 4<&0 3>&2 2>&1 </dev/null; }\n";

  private final Path bwrap;
  private final OrphanKiller orphanKiller;

  /** A sandbox dies with the thread that started it, so one lasting thread starts them all. */
  private final ExecutorService parent = Executors.newFixedThreadPool(1, Workers::daemon);

  BubblewrapLauncher(Path bwrap) throws EngineException {
    this.bwrap = bwrap;
    try {
      orphanKiller = new OrphanKiller();
    } catch (IOException e) {
      throw new EngineException(
          "The embedded engine needs a shell: " + e.getMessage(), "Install /bin/sh.", e);
    }
  }

  Process start(BubblewrapArguments arguments) throws IOException {
    byte[] variables = arguments.variables();
    String command =
        command(
            Stream.concat(Stream.of("--json-status-fd", "3"), arguments.words.stream()).toList());
    var builder = new ProcessBuilder("/bin/sh").directory(new File("/"));
    // A cell can read bubblewrap's own environment in /proc/1/environ.
    builder.environment().clear();
    Process shell;
    try {
      shell = CompletableFuture.supplyAsync(() -> Uncheck.get(builder::start), parent).join();
    } catch (CompletionException | RejectedExecutionException e) {
      checkOpen();
      throw new IOException(e.getMessage(), e);
    }
    try (OutputStream pipe = shell.getOutputStream()) {
      pipe.write(SCRIPT.formatted(command).getBytes(UTF_8));
      pipe.flush();
      if (shell.getInputStream().read() >= 0) {
        pipe.write(variables);
      }
    } catch (IOException e) {
      // The process has ended, and its output says why.
    }
    return shell;
  }

  /** The same sandbox as a command for a shell, with that shell's streams. */
  String command(List<String> arguments) {
    String program = ShellWords.quote(bwrap.toString());
    return String.join(" ", program, orphanKiller.option(), ShellWords.join(arguments));
  }

  /** Closing kills cells, and such an end is not a cell's own. */
  void checkOpen() throws IOException {
    if (parent.isShutdown()) {
      throw new IOException("the engine is closed");
    }
  }

  @Override
  public void close() {
    parent.shutdown();
    orphanKiller.close();
  }
}
