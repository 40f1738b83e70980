package org.envmatrix.run.single;

import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.Launch;
import org.envmatrix.engine.docker.DockerEngine;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.Cell;
import org.envmatrix.run.ErrorVerdicts;
import org.envmatrix.run.Settings;
import org.envmatrix.run.judge.FollowUps;
import org.envmatrix.run.judge.Judge;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.prepare.NotCompiled;
import org.envmatrix.run.prepare.Preparation;
import org.envmatrix.run.schedule.CellRunner;
import org.envmatrix.run.schedule.OpenEngine;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;

/**
 * The one cell of a source, made ready in a Docker daemon for a container that someone else runs.
 */
public final class ContainerCell {
  private final Cell cell;
  private final Cache cache;
  private final Build planned;
  private final Preparation preparation;
  private final Build build;
  private final Host host;
  private final Launch launch;
  private final String image;

  /** Finds the GPU as a run does, and leaves the cell's image in the daemon. */
  public ContainerCell(CellSource source, Settings settings)
      throws EngineException, IOException, InterruptedException {
    try (DockerEngine docker = DockerEngine.open(settings.env())) {
      OpenEngine opened = OpenEngine.on(docker, null, settings, source);
      cell = source.matrix().cells().get(0);
      planned = ErrorVerdicts.await(opened.builds(source).values().iterator().next());
      cache = Cache.open(Cache.locate(settings.env()));
      preparation = new Preparation(docker, cache);
      build = preparation.ready(planned);
      host = opened.hosts().get(0);
      launch = opened.launch(build.program());
      image = docker.provide(build.image());
    } catch (NotCompiled e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The image's name in the daemon. */
  public String image() {
    return image;
  }

  public Program program() {
    return build.program();
  }

  /** The cell's user program with another main class, which is the first of these words. */
  public Program calling(List<String> call) {
    var other = new Build(build.image(), planned.program().calling(Program.USER_MAIN, call));
    return Uncheck.get(() -> preparation.watched(other)).program();
  }

  public Launch launch() {
    return launch;
  }

  /** A command that keeps a container of this image alive. */
  public List<String> idleCommand() {
    return build.program().calling(Program.IDLE, List.of()).command();
  }

  /** Runs a program in such a container, and judges it. Nothing is saved for reuse. */
  public CellResult judge(Program program, FollowUps.Launcher<RuntimeException> container)
      throws InterruptedException {
    var setting =
        new CellRun.Setting(
            cache, cell, new Build(build.image(), program, build.natives()), host, launch.limits());
    CellRun run = FollowUps.after(container.run(program.jvms().get(0)), setting, container);
    return new Judge(run).result(build.image().digest(), CellRunner.now(), false);
  }
}
