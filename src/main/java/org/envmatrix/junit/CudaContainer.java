package org.envmatrix.junit;

import com.github.dockerjava.api.command.CreateContainerCmd;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.docker.GpuRequest;
import org.envmatrix.image.plan.LogFolder;
import org.envmatrix.image.plan.Program;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.packages.Packages;
import org.envmatrix.run.Settings;
import org.envmatrix.run.Settings.EngineChoice;
import org.envmatrix.run.Settings.GpuChoice;
import org.envmatrix.run.single.ContainerCell;
import org.envmatrix.run.source.CellSource;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.CellResult;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.ContainerLaunchException;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.LazyFuture;

/**
 * A container with one CUDA and one binding, from the image that the envmatrix command would run.
 * It gets the daemon's GPU if there is one, and NVIDIA's stub driver if not.
 *
 * <pre>{@code
 * try (var cuda = new CudaContainer("12.6", "12.6.0").withCodeOf(MyKernel.class)) {
 *   cuda.start();
 *   assertTrue(cuda.run(MyKernel.class).verdict().status().works());
 * }
 * }</pre>
 */
public final class CudaContainer extends GenericContainer<CudaContainer> {
  private final @Nullable DescribedCell described;
  private final @Nullable Path matrixFile;
  private final List<String> only;
  private GpuChoice gpu = GpuChoice.AUTO;
  private @Nullable ContainerCell cell;

  public CudaContainer(String cuda, String jcuda) {
    this(cuda, "jcuda", jcuda);
  }

  /** Takes the name of a shipped binding, such as "onnxruntime", and its version. */
  public CudaContainer(String cuda, String binding, String version) {
    this(new DescribedCell(Cell.of(cuda, binding, version)), null, List.of());
  }

  private CudaContainer(
      @Nullable DescribedCell described, @Nullable Path matrixFile, List<String> only) {
    super(DockerImageName.parse("envmatrix/cell"));
    this.described = described;
    this.matrixFile = matrixFile;
    this.only = only;
    setImage(
        new LazyFuture<>() {
          @Override
          protected String resolve() {
            return cell().image();
          }
        });
    withNetworkMode("none");
  }

  /** The one cell of a matrix file that these AXIS=VALUE filters select, with the file's lock. */
  public static CudaContainer of(Path matrixFile, String... only) {
    return new CudaContainer(null, matrixFile, List.of(only));
  }

  /** The built-in workload that {@link #run()} runs, and whose libraries the container has. */
  public CudaContainer withWorkload(String name) {
    return with(Axis.WORKLOAD, name);
  }

  /** The major version, for a cell that uses cuDNN. The default is the one that it asks for. */
  public CudaContainer withCudnn(String major) {
    return with(Axis.CUDNN, major);
  }

  public CudaContainer withJava(String version) {
    return with(Axis.JAVA, version);
  }

  public CudaContainer withBase(String name) {
    return with(Axis.BASE, name);
  }

  /** Puts the jars or folders that these classes come from on the container's class path. */
  public CudaContainer withCodeOf(Class<?>... classes) {
    for (Class<?> type : classes) {
      try {
        var origin = type.getProtectionDomain().getCodeSource().getLocation().toURI();
        described().classPath.add(Path.of(origin).toString());
      } catch (URISyntaxException e) {
        throw new IllegalArgumentException(type + " comes from no file", e);
      }
    }
    return this;
  }

  /**
   * The CUDA libraries that your code uses, such as "cublas". Default: the binding's usual ones.
   */
  public CudaContainer withLibraries(String... names) {
    described().libraries = List.of(names);
    return this;
  }

  /** For code of your own that only queries, copies or compiles, as {@code kernels: false}. */
  public CudaContainer withoutKernels() {
    described().kernels = false;
    return this;
  }

  public CudaContainer withGpu(GpuChoice use) {
    gpu = use;
    return this;
  }

  /** Testcontainers would bury a mistake in the cell under "Can't get Docker image". */
  @Override
  public void start() {
    cell();
    super.start();
  }

  /** Runs the cell's workload in the started container, and judges it as the command does. */
  public CellResult run() throws InterruptedException {
    return run(cell().program());
  }

  /** Runs a main method of your own, and judges it likewise. */
  public CellResult run(Class<?> main, String... args) throws InterruptedException {
    Program program = cell().program();
    if (program.user() == null) {
      throw new IllegalStateException("Add withCodeOf(" + main.getSimpleName() + ".class).");
    }
    List<String> all = new ArrayList<>(List.of(main.getName()));
    all.addAll(List.of(args));
    return run(cell().calling(all));
  }

  private CellResult run(Program program) throws InterruptedException {
    return cell().judge(program, each -> Execution.observe(this, each, cell().launch().limits()));
  }

  private CudaContainer with(Axis axis, String value) {
    described().cell = described().cell.with(axis, value);
    return this;
  }

  private DescribedCell described() {
    if (described == null || cell != null) {
      throw new IllegalStateException("The cell is already decided, by a matrix file or a start.");
    }
    return described;
  }

  private synchronized ContainerCell cell() {
    if (cell == null) {
      Map<String, String> env = new HashMap<>(System.getenv());
      env.put(
          "DOCKER_HOST",
          DockerClientFactory.instance().getTransportConfig().getDockerHost().toString());
      try {
        Cache cache = Cache.open(Cache.locate(env));
        try (CellSource source =
            matrixFile == null
                ? described().open(new Packages(cache, env, false))
                : MatrixTests.openSource(matrixFile, only, cache)) {
          if (source.matrix().cells().size() != 1) {
            throw new IllegalArgumentException(
                "The filters " + only + " select more than one cell.");
          }
          cell =
              new ContainerCell(
                  source, new Settings(EngineChoice.DOCKER, gpu, 1, false, null, env));
        }
      } catch (EngineException | IOException | InterruptedException e) {
        if (e instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        throw new ContainerLaunchException("" + e.getMessage(), e);
      }
    }
    return cell;
  }

  @Override
  protected void configure() {
    Map<String, String> env = new HashMap<>(cell().launch().env());
    env.putAll(GpuRequest.environment(cell().launch().gpuRoute()));
    env.putAll(getEnvMap());
    withEnv(env).withWorkingDirectory("/tmp");
    withTmpFs(Map.of("/tmp", "rw,exec", LogFolder.PATH, "rw,mode=1777,size=" + LogFolder.BYTES));
    withCreateContainerCmdModifier(this::idleWithGpu);
  }

  private void idleWithGpu(CreateContainerCmd create) {
    create.withEntrypoint(cell().idleCommand()).withHostName("localhost");
    GpuRequest.addTo(Objects.requireNonNull(create.getHostConfig()), cell().launch().gpuRoute());
  }
}
