package org.envmatrix.run.schedule;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.engine.Engine;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.docker.DockerEngine;
import org.envmatrix.engine.docker.DockerEngine.Presence;
import org.envmatrix.engine.embedded.EmbeddedEngine;
import org.envmatrix.packages.source.PinnedProgram;
import org.envmatrix.run.Events;
import org.envmatrix.run.Settings;
import org.envmatrix.run.Settings.GpuChoice;
import org.envmatrix.run.source.CellSource;

/** Opens the engine that was asked for, or the best one, and says which and why. */
public record EngineSelection(Settings settings, CellSource source, Events events) {

  public OpenEngine open() throws EngineException, InterruptedException {
    return switch (settings.engine()) {
      case DOCKER -> probe(DockerEngine.open(settings.env())).announce("as asked", events);
      case EMBEDDED -> probe(embedded()).announce("as asked", events);
      case KUBERNETES ->
          throw new InputException(
              "This command runs on this machine. Use --engine embedded or docker.");
      case AUTO -> source.needsDocker() ? dockerIfPossible() : best();
    };
  }

  /** Without Docker, the cells on assembled bases still run. */
  private OpenEngine dockerIfPossible() throws EngineException, InterruptedException {
    try {
      return probe(DockerEngine.open(settings.env()))
          .announce("as a base of the matrix needs it", events);
    } catch (EngineException e) {
      events.note("A base of the matrix needs Docker. " + e.trouble() + " " + e.remedy());
      return best();
    }
  }

  private OpenEngine best() throws EngineException, InterruptedException {
    Engine embedded;
    try {
      embedded = embedded();
    } catch (EngineException obstacle) {
      return probe(dockerInstead(obstacle)).announce("as embedded cannot run here", events);
    }
    Optional<OpenEngine> docker = dockerWithGpu(embedded);
    if (docker.isPresent()) {
      embedded.close();
      return docker.get().announce("as it has a GPU through NVIDIA's container runtime", events);
    }
    return probe(embedded).announce("as it is the fastest here", events);
  }

  private Engine dockerInstead(EngineException obstacle)
      throws EngineException, InterruptedException {
    try {
      return DockerEngine.open(settings.env());
    } catch (EngineException alsoDocker) {
      throw new EngineException(
          "No engine can run here. embedded: %s docker: %s"
              .formatted(obstacle.trouble(), alsoDocker.trouble()),
          "For embedded: %s For docker: %s".formatted(obstacle.remedy(), alsoDocker.remedy()));
    }
  }

  /** A local daemon has no GPU that this host lacks, so it is not even asked. */
  private Optional<OpenEngine> dockerWithGpu(Engine embedded)
      throws EngineException, InterruptedException {
    Presence daemon =
        settings.gpu() == GpuChoice.NONE ? Presence.NONE : DockerEngine.configured(settings.env());
    if (daemon == Presence.NONE
        || (daemon == Presence.LOCAL && embedded.gpuAccess().sign() == null)) {
      return Optional.empty();
    }
    try {
      OpenEngine docker = probe(DockerEngine.open(settings.env()));
      if (!docker.gpus().isEmpty()) {
        return Optional.of(docker);
      }
      docker.close();
    } catch (EngineException e) {
      events.note("Docker is passed over. " + e.trouble());
    }
    return Optional.empty();
  }

  private Engine embedded() throws EngineException, InterruptedException {
    EmbeddedEngine.checkPlatform();
    Optional<Path> own =
        PinnedProgram.onPath("bwrap", settings.env()).filter(EmbeddedEngine::suits);
    try {
      return EmbeddedEngine.open(own.isPresent() ? own.get() : source.bubblewrap());
    } catch (IOException e) {
      throw new EngineException(
          "PATH has no bubblewrap 0.8 or later, and none could be fetched: "
              + IoFailures.describe(e),
          "Install the package bubblewrap.",
          e);
    }
  }

  /** Closes the engine if the probe fails. */
  private OpenEngine probe(Engine engine) throws EngineException, InterruptedException {
    try {
      return OpenEngine.on(engine, null, settings, source);
    } catch (EngineException | InterruptedException e) {
      engine.close();
      throw e;
    }
  }
}
