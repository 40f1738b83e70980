package org.envmatrix.run.single;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.envmatrix.InputException;
import org.envmatrix.ShellWords;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Interactive;
import org.envmatrix.engine.Launch;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.oci.Image;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.schedule.OpenEngine;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.run.source.ShellLayers;
import org.jspecify.annotations.Nullable;

/** A shell in the one cell of a source. */
public final class CellShell {
  /** The function and the prompt have to be exported, as bash reads no file here. */
  private static final String START =
      """
      cell() (cd /tmp && %s)
      export -f cell
      export PATH=/cell/java/bin:%s HISTFILE= PS1='cell:\\w\\$ '
      exec "$BASH" --norc
      """;

  private final Interactive engine;
  private final Image image;
  private final Launch own;
  private final List<String> classPath;

  /** Gets all that the shell needs, and starts nothing yet. */
  public CellShell(OpenEngine opened, CellSource source, ShellLayers shellLayers)
      throws IOException, InterruptedException {
    if (!(opened.engine() instanceof Interactive interactive)) {
      throw new InputException(
          "The %s engine has no shell. Use --engine embedded or docker."
              .formatted(opened.engine().name()));
    }

    engine = interactive;
    Build build = ErrorVerdicts.await(opened.builds(source).values().iterator().next());
    image = shellLayers.withWorkbench(build.image(), source.matrix().cells().get(0).java());
    classPath = build.program().classPath();
    own = opened.launch(build.program());
  }

  /** What a run of this cell executes, as it would be typed. */
  public String command() {
    return ShellWords.join(own.command());
  }

  /**
   * Returns the shell's exit status.
   *
   * @param mount the user's folder to work in, if any
   */
  public int enter(Interactive.Streams user, @Nullable Path mount)
      throws EngineException, InterruptedException {
    boolean assembled = image.base() == null;
    Map<String, String> env = new TreeMap<>(own.env());
    env.put("CLASSPATH", ".:" + String.join(":", classPath));
    if (user.terminal()) {
      env.put("TERM", "xterm");
      if (assembled) {
        env.put("TERMINFO", "/cell/terminfo");
      }
    }
    String path = ShellLayers.WORKBENCH_BIN + (assembled ? ":" + ShellLayers.BIN : "") + ":$PATH";
    String script = START.formatted(command(), path);
    var command = List.of(assembled ? ShellLayers.BIN + "/bash" : "/bin/bash", "-c", script);
    return engine.attend(
        image, new Launch(command, env, own.limits(), own.gpuRoute(), mount), user);
  }
}
