package org.envmatrix.run.single;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.envmatrix.ShellWords;
import org.envmatrix.engine.Engine;
import org.envmatrix.image.plan.Jvm;
import org.envmatrix.image.plan.Program;
import org.envmatrix.run.source.ShellLayers;

/**
 * How an exported image starts. It holds no value of the workload's {@code env}, and takes them
 * from whoever runs it.
 */
record ExportedStart(Program withGpu, Program withStub) {
  private static final String TOOLS = "/cell/java/bin:" + ShellLayers.BIN;

  /** A runtime makes up these variables for an image that has none, so the image has a mark. */
  private static final List<String> MADE_UP = List.of("PATH", "HOME", "HOSTNAME", "TERM");

  private static final String NOT_GIVEN = "/not-given";

  /** A variable that was given is exported, unlike those that bash sets by itself. */
  private static final String REQUIRE =
      """
      for _name in %s; do
        [[ ${!_name@a} == *x* && ${!_name} != %s ]] || _missing+=" -e $_name"
      done
      if [ -n "$_missing" ]; then
        echo "This image holds no values of its workload's env. Give docker run:$_missing" >&2
        exit 2
      fi
      """;

  /** The stub would hide a real driver, so it goes on the path only where no GPU is. */
  private static final String CHOOSE_DRIVER =
      """
      if [ ! -e /dev/nvidiactl ] && [ ! -e /dev/dxg ]; then
        echo "No GPU reaches this container. NVIDIA's stub driver stands in, so a cell that works" \\
          "ends at 'cuInit 34'. For a whole run, give --gpus all." >&2
        %s
      else
        %s
      fi
      """;

  /** The names that a run has to give. An empty value tells nothing, and stays in the image. */
  List<String> variables() {
    List<String> names = withGpu.user() == null ? List.of() : withGpu.user().variables();
    return names.stream()
        .filter(name -> !withGpu.jvm().env().getOrDefault(name, "").isEmpty())
        .filter(name -> !fixedVariables().containsKey(name))
        .toList();
  }

  /** What {@code docker run} takes from the image. */
  Map<String, Object> defaults() {
    return Map.of(
        "Entrypoint", List.of(ShellLayers.BIN + "/bash", "-c", script(), "cell"),
        "Cmd", withGpu.command(),
        "Env", environment().entrySet().stream().map(e -> e.getKey() + "=" + e.getValue()).toList(),
        "User", Engine.NOBODY + ":" + Engine.NOBODY,
        "WorkingDir", "/tmp");
  }

  private Map<String, String> fixedVariables() {
    return Map.of(
        "TERMINFO", "/cell/terminfo",
        "NVIDIA_VISIBLE_DEVICES", withGpu.jvm().withoutGpu() ? "void" : "all",
        "NVIDIA_DRIVER_CAPABILITIES", "compute,utility");
  }

  private Map<String, String> environment() {
    Map<String, String> env = new TreeMap<>(withGpu.environment());
    env.merge("PATH", TOOLS, (first, tools) -> first + ":" + tools);
    env.putAll(fixedVariables());
    env.keySet().removeAll(variables());
    variables().stream().filter(MADE_UP::contains).forEach(name -> env.put(name, NOT_GIVEN));
    return env;
  }

  private String script() {
    var script = new StringBuilder();
    if (!variables().isEmpty()) {
      script.append(REQUIRE.formatted(ShellWords.join(variables()), NOT_GIVEN));
    }
    if (variables().contains("PATH")) {
      script.append("PATH=$PATH:" + TOOLS + "\n");
    }
    script.append(
        withGpu.jvm().withoutGpu()
            ? libraryPath(withGpu) + "\n"
            : CHOOSE_DRIVER.formatted(libraryPath(withStub), libraryPath(withGpu)));
    return script + "exec \"$@\"\n";
  }

  /** A command that sets the library path. The workload's own folders come last, as in a run. */
  private String libraryPath(Program program) {
    if (variables().contains("LD_LIBRARY_PATH")) {
      Jvm jvm = program.jvm();
      String ours = jvm.libraryPath().isEmpty() ? "" : String.join(":", jvm.libraryPath()) + ":";
      return "LD_LIBRARY_PATH=" + ShellWords.quote(ours) + "$LD_LIBRARY_PATH";
    }
    String path = program.environment().getOrDefault("LD_LIBRARY_PATH", "");
    // Without the stub, the image's own variable is right.
    return program.equals(withGpu) ? ":" : "export " + ShellWords.quote("LD_LIBRARY_PATH=" + path);
  }
}
