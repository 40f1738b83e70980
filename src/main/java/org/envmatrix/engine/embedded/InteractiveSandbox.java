package org.envmatrix.engine.embedded;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.envmatrix.ShellWords;
import org.envmatrix.Workers;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Interactive;
import org.envmatrix.storage.Scratch;

/** Runs a sandbox on the user's own streams or terminal, for the command {@code shell}. */
final class InteractiveSandbox {
  private InteractiveSandbox() {}

  static int run(
      BubblewrapLauncher launcher, BubblewrapArguments arguments, Interactive.Streams user)
      throws EngineException, InterruptedException {
    // A file keeps text whole in any locale, and leaves standard input to the user.
    try (var scratch = new Scratch(Files.createTempDirectory("envmatrix-shell"))) {
      Path script = scratch.path().resolve("start");
      Path variables = Files.write(scratch.path().resolve("variables"), arguments.variables());
      Files.writeString(
          script,
          "ulimit -c 0; exec env -i %s 4<%s\n"
              .formatted(
                  launcher.command(arguments.words), ShellWords.quote(variables.toString())));
      return user.terminal() ? onTerminal(script) : inPipe(script, user);
    } catch (IOException | ExecutionException e) {
      throw new EngineException(
          "The shell could not be run: " + e.getMessage(),
          "On a terminal it needs the program `script`, of util-linux.",
          e);
    }
  }

  /**
   * The cell gets a terminal of its own. With the user's, it could type commands that run outside
   * once it has ended.
   */
  private static int onTerminal(Path script) throws IOException, InterruptedException {
    String start = "exec /bin/sh " + ShellWords.quote(script.toString());
    var builder = new ProcessBuilder("script", "-qefc", start, "/dev/null").inheritIO();
    builder.environment().put("SHELL", "/bin/sh");
    return await(builder.start());
  }

  private static int inPipe(Path script, Interactive.Streams user)
      throws IOException, ExecutionException, InterruptedException {
    Process shell = new ProcessBuilder("/bin/sh", script.toString()).start();
    Future<Boolean> in =
        Workers.inBackground(
            () -> {
              try (OutputStream input = shell.getOutputStream()) {
                return copy(user.in(), input);
              }
            });
    Future<Boolean> out = Workers.inBackground(() -> copy(shell.getInputStream(), user.out()));
    Future<Boolean> err = Workers.inBackground(() -> copy(shell.getErrorStream(), user.err()));
    int status = await(shell);
    in.cancel(true);
    out.get();
    err.get();
    return status;
  }

  private static boolean copy(InputStream from, OutputStream to) throws IOException {
    byte[] bytes = new byte[8192];
    for (int count = from.read(bytes); count >= 0; count = from.read(bytes)) {
      to.write(bytes, 0, count);
      to.flush();
    }
    return true;
  }

  private static int await(Process process) throws InterruptedException {
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      process.destroy();
      throw e;
    }
  }
}
