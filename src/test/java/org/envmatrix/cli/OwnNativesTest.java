package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import org.apache.commons.io.file.PathUtils;
import org.envmatrix.Heavy;
import org.envmatrix.doctor.Natives;
import org.envmatrix.project.SmallProject;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that run as they are, with natives from a real compiler and no recipe. */
class OwnNativesTest {
  /** JNI needs no header for so little. */
  private static final String START =
      "int cuInit(int); int Java_a_Driver_start() { return cuInit(0); }";

  private static final String COMPILE =
      "int nvrtcVersion(int*, int*); int Java_a_Compiler_version() { int v; nvrtcVersion(&v, &v); return v; }";
  private static final String UNPACK =
      """
      static void load(String name) throws Exception {
        java.nio.file.Path copy = java.nio.file.Path.of("/tmp", name);
        java.nio.file.Files.copy(Driver.class.getResourceAsStream("/lib/" + name), copy);
        System.load(copy.toString());
      }
      static native int start();""";
  private static final String STARTS =
      "Driver.load(\"libstart.so\"); if (Driver.start() != 0) throw new Error(\"no GPU\");";

  @TempDir Path folder;
  private Workspace workspace;
  private Natives natives;
  private SmallProject app;
  private final Map<String, byte[]> packed = new HashMap<>();

  @BeforeEach
  void build() throws Exception {
    workspace = new Workspace(folder);
    natives = new Natives(Files.createDirectory(folder.resolve("build")));
    app =
        new SmallProject(folder)
            .source("main", "a.Driver", UNPACK)
            .source("main", "a.Compiler", "static native int version();");
    pack("libstart.so", START, "libcuda.so.1");
    pack("libcompile.so", COMPILE, "libnvrtc.so.12");
  }

  private void pack(String file, String source, String imported) throws Exception {
    Path library = natives.build(Natives.GCC, imported, "");
    packed.put(
        "lib/" + file, Files.readAllBytes(natives.build(Natives.GCC, file, source, library)));
  }

  private Path jar(String name, Map<String, byte[]> entries) throws Exception {
    return Files.move(natives.jar(entries), folder.resolve(name));
  }

  private void run(String... mains) throws Exception {
    app.build();
    jar("gpu.jar", packed);
    workspace.run(
        workspace.matrix(
            "matrix: {cuda: [12.6, 13.0]}\nworkloads: {p: {classpath: [target/classes, gpu.jar], main: [%s, \"a.Idle*\"]}}"
                .formatted(String.join(", ", mains))));
  }

  private void programs(String name, String statements) throws IOException {
    app.program(name, statements).program("a.Idle", "");
  }

  private List<Status> statuses(String program) throws IOException {
    return List.of(
        workspace.verdict("12.6_", program).status(), workspace.verdict("13.0_", program).status());
  }

  @Test
  void aNativeCountsIfTheProgramWouldGetToIt() throws Exception {
    programs("a.Later", STARTS + "Driver.load(\"libcompile.so\"); Compiler.version();");
    programs("a.First", "Driver.load(\"libcompile.so\"); Compiler.version();" + STARTS);
    programs("a.Never", STARTS);

    run("a.Later", "a.First", "a.Never");

    assertThat(statuses("Later")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(statuses("First")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(statuses("Never")).containsExactly(Status.LOADS, Status.LOADS);
    assertThat(statuses("Idle")).containsExactly(Status.SKIPPED, Status.SKIPPED);
    for (String program : List.of("Later", "First")) {
      Verdict verdict = workspace.verdict("13.0_", program);
      assertThat(verdict.cause()).isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
      assertThat(verdict.remedy()).contains("CUDA 12.0 to 12.9", "gpu.jar").doesNotContain("JCuda");
    }
  }

  @Test
  void oneOfSeveralBuildsOfANativeIsEnough() throws Exception {
    pack("libcompile13.so", COMPILE, "libnvrtc.so.13");
    programs(
        "a.Picks",
        STARTS
            + "try { Driver.load(\"libcompile13.so\"); } catch (Error e) { Driver.load(\"libcompile.so\"); } Compiler.version();");

    run("a.Picks");

    assertThat(statuses("Picks")).containsExactly(Status.LOADS, Status.LOADS);
  }

  @Test
  void aProgramMayTryOneBuildAndThenAnotherThatOffersLess() throws Exception {
    String more = " int Java_a_Compiler_cache() { return 0; } int Java_a_Graph_run() { return 0; }";
    pack("libcompile13.so", COMPILE + more, "libnvrtc.so.13");
    programs(
        "a.Tries",
        "try { Driver.load(\"libcompile13.so\"); } catch (Error e) { Driver.load(\"libcompile.so\"); }"
            + STARTS);

    run("a.Tries");

    assertThat(statuses("Tries")).containsExactly(Status.LOADS, Status.LOADS);
  }

  /** All of JavaCPP's natives implement its class Pointer. */
  @Test
  void aNativeThatSharesAClassWithAnotherIsNoBuildOfIt() throws Exception {
    String shared = " int Java_a_Base_free() { return 0; }";
    pack("libstart.so", START + shared, "libcuda.so.1");
    pack("libcompile.so", COMPILE + shared, "libnvrtc.so.12");
    programs("a.Catches", "try { Driver.load(\"libcompile.so\"); } catch (Error e) {}" + STARTS);

    run("a.Catches");

    assertThat(statuses("Catches")).containsExactly(Status.LOADS, Status.FAIL);
  }

  @Test
  void aNameThatNothingOpensFailsNothing() throws Exception {
    programs("a.Prints", STARTS + "Names.print();");
    app.source(
        "main", "a.Names", "static void print() { System.out.println(\"libnvrtc.so.12\"); }");

    run("a.Prints");

    assertThat(statuses("Prints")).containsExactly(Status.LOADS, Status.SKIPPED);
  }

  @Test
  void aNativeThatNothingUnpacksIsNoFailure() throws Exception {
    programs("a.Expects", "System.loadLibrary(\"start\");");

    run("a.Expects");

    assertThat(statuses("Expects")).containsExactly(Status.ERROR, Status.ERROR);
    assertThat(workspace.verdict("12.6_", "Expects").remedy()).contains("java.library.path");
  }

  @Test
  void aBuildForTheCpuOrOneThatIsNotNamedExcusesNothing() throws Exception {
    pack("libcompile13.so", COMPILE, "libnvrtc.so.13");
    pack("libcpu.so", "int Java_a_Compiler_version() { return 0; }", "libm.so.6");
    programs(
        "a.Names",
        STARTS + "Driver.load(\"libcompile.so\"); Driver.load(\"libcpu.so\"); Compiler.version();");

    run("a.Names");

    assertThat(statuses("Names")).containsExactly(Status.LOADS, Status.FAIL);
  }

  @Test
  void whatOnlyAGpuCouldShowIsNotSaidToLoad() throws Exception {
    pack(
        "libcompile.so",
        COMPILE.replace("nvrtcVersion", "nvrtcGetPCHCreateStatus"),
        "libnvrtc.so.12");
    app.source("main", "a.Absent", "static native void run();");
    programs("a.Newer", STARTS + "Driver.load(\"libcompile.so\"); Compiler.version();");
    programs("a.Lacks", STARTS + "Absent.run();");

    run("a.Newer", "a.Lacks");

    assertThat(statuses("Newer")).containsExactly(Status.SKIPPED, Status.FAIL);
    assertThat(workspace.verdict("12.6_", "Newer").evidence())
        .contains("may use nvrtcGetPCHCreateStatus");
    assertThat(workspace.verdict("12.6_", "Lacks").evidence())
        .contains("the native methods of a.Absent");
  }

  @Test
  void aLibraryThatANativeNamesIsInTheCell() throws Exception {
    pack(
        "libopens.so",
        "void *dlopen(const char*, int); int Java_a_Compiler_version() { return *(char*) dlopen(\"libnvrtc.so.12\", 1); }",
        "libdl.so.2");
    packed.remove("lib/libcompile.so");
    programs("a.Now", "Driver.load(\"libopens.so\"); Compiler.version();" + STARTS);
    programs("a.Later", STARTS + "Driver.load(\"libopens.so\"); Compiler.version();");

    run("a.Now", "a.Later");

    assertThat(statuses("Now")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(statuses("Later")).containsExactly(Status.LOADS, Status.SKIPPED);
  }

  @ParameterizedTest
  @CsvSource({"'', java", "':/opt/no-cuda/lib64', cuda"})
  void theTestsOfAProjectFindTheNativesOnTheirLibraryPath(String further, String library)
      throws Exception {
    Files.write(
        Files.createDirectory(folder.resolve("lib")).resolve("libstart.so"),
        packed.get("lib/libstart.so"));
    String surefire =
        "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration><argLine>-Djava.library.path=${project.basedir}/lib%s</argLine></configuration></plugin></plugins></build>"
            .formatted(further);
    app.write(
            "pom.xml",
            SmallProject.pom(
                "app",
                SmallProject.dependencies(
                        "org.junit.jupiter:junit-jupiter:5.14.5 <scope>test</scope>")
                    + surefire))
        .source(
            "test",
            "a.GpuTest",
            """
            @org.junit.jupiter.api.Test void starts() { System.loadLibrary("start"); assert Driver.start() == 0; }
            @org.junit.jupiter.api.Test void feelsAtHome() {
              assert new java.io.File("src/main/java/a/Driver.java").exists();
              assert new java.io.File(System.getProperty("user.home")).canWrite();
              System.loadLibrary("%s");
            }"""
                .formatted(library))
        .build();
    Path file = folder.resolve("m.yaml");

    Cli.Outcome init = workspace.cli().run("init", file);
    Cli.Outcome run = workspace.run(file, "--only", "cuda=12.9");

    assertThat(init.out()).as(init.err()).startsWith("Found libstart.so, JUnit tests.");
    assertThat(workspace.verdict("tests").status()).as("%s", run).isEqualTo(Status.LOADS);
    assertThat(workspace.cell("tests").attempt().tests().passed()).isEqualTo(1);
  }

  @Test
  void aLibraryThatANativeOpensAsItStartsCountsThoughNoImportShowsIt() throws Exception {
    String forwards =
        """
        void *dlopen(const char*, int);
        __attribute__((constructor)) static void open() { dlopen("libnvrtc.so.12", 1); }
        int nvrtcAddNameExpression() { return 0; }""";
    pack("liblate.so", forwards, "libdl.so.2");
    packed.remove("lib/libcompile.so");
    programs("a.Late", "Driver.load(\"liblate.so\");" + STARTS);

    run("a.Late");

    assertThat(statuses("Late")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(workspace.verdict("13.0_", "Late").evidence()).contains("libnvrtc.so.12");
  }

  @Test
  void aLibraryThatIsNotFoundCountsThoughALoadedOneIsOpenedNext() throws Exception {
    pack(
        "libopens.so",
        """
        void *dlopen(const char*, int);
        int Java_a_Compiler_version() {
          dlopen("libnvrtc.so.12", 1); dlopen("libc.so.6", 1);
          return 0;
        }""",
        "libdl.so.2");
    packed.remove("lib/libcompile.so");
    programs("a.Quiet", "Driver.load(\"libopens.so\"); Compiler.version();" + STARTS);

    run("a.Quiet");

    assertThat(statuses("Quiet")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(workspace.verdict("13.0_", "Quiet").evidence()).contains("libnvrtc.so.12");
  }

  /** As Java's foreign function API looks for one. NVRTC has this function from 12.8 on. */
  @Test
  void aFunctionThatIsLookedUpInVainIsNotTheProgramsOwnFailure() throws Exception {
    pack(
        "libopens.so",
        """
        void *dlopen(const char*, int); void *dlsym(void*, const char*);
        int Java_a_Compiler_version() {
          return !dlsym(dlopen("libnvrtc.so.12", 1), "nvrtcGetPCHCreateStatus");
        }
        int Java_a_Chain_find() {
          dlsym(dlopen("libnvrtc.so.12", 1), "cudaVectorAdd");
          return dlsym(dlopen("libcuda.so.1", 1), "nvrtcVersion") || dlsym(dlopen("libnvrtc.so.12", 1), "nvrtcVersion");
        }""",
        "libdl.so.2");
    packed.remove("lib/libcompile.so");
    app.source("main", "a.Chain", "static native int find();");
    String loads = "Driver.load(\"libopens.so\");";
    String looks = loads + "Compiler.version();";
    programs("a.Names", looks + "throw new Exception(\"No nvrtcGetPCHCreateStatus.\");");
    programs("a.Vague", looks + "java.util.Optional.empty().orElseThrow();");
    programs("a.Exits", looks + "System.exit(2);");
    programs("a.Spares", looks + STARTS);
    programs(
        "a.Finds",
        loads + "Chain.find(); throw new Exception(\"nvrtcVersion or cudaVectorAdd is wrong\");");

    run("a.Names", "a.Vague", "a.Exits", "a.Spares", "a.Finds");

    assertThat(workspace.verdict("12.6_", "Names").cause()).isEqualTo(Cause.SYMBOL_MISSING);
    for (String program : List.of("Vague", "Exits")) {
      Verdict verdict = workspace.verdict("12.6_", program);
      assertThat(verdict.cause()).isEqualTo(Cause.UNKNOWN);
      assertThat(verdict.evidence()).contains("a look-up of nvrtcGetPCHCreateStatus");
    }
    assertThat(workspace.verdict("12.6_", "Spares").status()).isEqualTo(Status.LOADS);
    assertThat(workspace.verdict("12.6_", "Finds").cause()).isEqualTo(Cause.NOT_ENVIRONMENT);
  }

  /** Each look-up is a line in the loader's log, as each of TensorFlow's many imports is. */
  @Test
  void aFloodInTheLoadersLogHidesNothing() throws Exception {
    String longName = "f".repeat(10_000);
    pack(
        "libopens.so",
        """
        void *dlopen(const char*, int); void *dlsym(void*, const char*);
        void %s() {}
        int Java_a_Compiler_version() {
          for (int i = 0; i < 15000; i++) dlsym(0, "%s");
          return !dlopen("libnvrtc.so.12", 1);
        }"""
            .formatted(longName, longName),
        "libdl.so.2");
    packed.remove("lib/libcompile.so");
    String opens = "Driver.load(\"libopens.so\"); Compiler.version();" + STARTS;
    programs("a.Floods", opens);
    programs(
        "a.Fills",
        "try (var out = new java.io.FileOutputStream(\"/cell/logs/filler\")) { while (true) out.write(new byte[1 << 20]); } catch (java.io.IOException full) {}"
            + opens);

    run("a.Floods", "a.Fills");

    assertThat(statuses("Floods")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(statuses("Fills")).containsExactly(Status.ERROR, Status.ERROR);
    assertThat(workspace.verdict("13.0_", "Fills").evidence()).contains("loader's log is full");
  }

  /** As TensorFlow does, after JavaCPP has loaded whichever cuDNN there is. */
  @Test
  @Heavy
  void aCudnnThatIsLoadedIsNotTheOneThatTheProgramAsksFor() throws Exception {
    pack(
        "libopens.so",
        """
        void *dlopen(const char*, int);
        char late[] = "libcudnn.so.?";
        int Java_a_Compiler_version() {
          dlopen("libcudnn.so", 1); late[12] = '8'; dlopen(late, 1);
          return 0;
        }""",
        "libdl.so.2");
    packed.remove("lib/libcompile.so");
    app.program("a.Asks", "Driver.load(\"libopens.so\"); Compiler.version();" + STARTS).build();
    jar("gpu.jar", packed);

    workspace.run(
        workspace.matrix(
            "matrix: {cuda: 12.6}\nworkloads: {p: {classpath: [target/classes, gpu.jar], main: a.Asks}}"));

    assertThat(workspace.verdict().status()).isEqualTo(Status.ERROR);
    assertThat(workspace.verdict().remedy()).isEqualTo("Add 'cudnn: 8' to the matrix.");
  }

  @Test
  @Heavy
  void theCudnnThatIsImportedCountsForMoreThanOneThatIsNamed() throws Exception {
    pack(
        "liba.so",
        "void *dlopen(const char*, int); void *open8() { return dlopen(\"libcudnn.so.8\", 1); }",
        "libdl.so.2");
    pack(
        "libz.so",
        "int cudnnGetVersion(); int version() { return cudnnGetVersion(); }",
        "libcudnn.so.9");
    app.program("a.Imports", "Driver.load(\"libz.so\");" + STARTS).build();
    jar("gpu.jar", new TreeMap<>(packed));

    workspace.run(
        workspace.matrix(
            "matrix: {cuda: 12.6}\nworkloads: {p: {classpath: [target/classes, gpu.jar], main: a.Imports}}"));

    assertThat(workspace.verdict().status()).isEqualTo(Status.LOADS);
  }

  @Test
  void aJarForTheCpuThatHidesTheOneForTheGpuIsNamedWithItsExclusion() throws Exception {
    Path cpu =
        natives.build(Natives.GCC, "cpu/libstart.so", "int Java_a_Driver_start() { return 0; }");
    Path repository = folder.resolve("repository");
    publish(repository, "engine-cpu", Map.of("lib/libstart.so", Files.readAllBytes(cpu)), "");
    publish(repository, "engine-gpu", packed, "");
    publish(
        repository,
        "chat",
        Map.of("chat.txt", new byte[1]),
        SmallProject.dependencies("example:engine-cpu:1"));
    Path settings =
        workspace.write(
            "settings.xml",
            "<settings><localRepository>%s</localRepository></settings>".formatted(repository));
    workspace.write(".mvn/maven.config", "-s " + settings);
    app.write(
        "pom.xml",
        SmallProject.pom(
            "app", SmallProject.dependencies("example:chat:1", "example:engine-gpu:1")));
    app.program("a.App", STARTS).build();

    Cli.Outcome run =
        workspace.run(workspace.matrix("matrix: {cuda: 12.6}\nworkloads: {app: {project: .}}"));

    assertThat(workspace.verdict("app").status()).as("%s", run).isEqualTo(Status.FAIL);
    assertThat(workspace.verdict("app").evidence())
        .startsWith("engine-cpu-1.jar, which is for the CPU, comes first");
    assertThat(workspace.verdict("app").remedy())
        .contains(
            "Your dependency example:chat brings example:engine-cpu",
            "<artifactId>engine-cpu</artifactId></exclusion>");
    String doctor =
        workspace
            .cli()
            .run(
                "doctor",
                "--jar",
                repository.resolve("example/engine-cpu/1"),
                "--jar",
                repository.resolve("example/engine-gpu/1"))
            .out();
    assertThat(doctor).contains("Take engine-cpu-1.jar off the class path");
  }

  @Test
  void aNativeWithNothingOfCudaMayBeHidden() throws Exception {
    packed.put(
        "lib/libzip.so", Files.readAllBytes(natives.build(Natives.GCC, "libzip.so", "int one;")));
    jar("gpu.jar", packed);
    jar(
        "zip.jar",
        Map.of(
            "lib/libzip.so",
            Files.readAllBytes(natives.build(Natives.GCC, "libzip.so", "int other;"))));
    app.program("a.Zips", "Driver.load(\"libzip.so\");").build();

    workspace.run(
        workspace.matrix(
            "matrix: {cuda: 12.6}\nworkloads: {app: {classpath: [target/classes, zip.jar, gpu.jar], main: a.Zips}}"));

    assertThat(workspace.verdict("app").status()).isEqualTo(Status.SKIPPED);
  }

  @Test
  void aManifestBringsItsJarsAndNotTheFolderAroundIt() throws Exception {
    app.program(
            "a.App",
            "Driver.load(\"libcompile.so\"); App.class.getResource(\"/beside.txt\").getPath();")
        .build();
    app.write("beside.txt", "text").write(".env", "secret");
    jar("gpu.jar", packed);
    Path manifest =
        workspace.write("manifest", "Main-Class: a.App\nClass-Path: . ../ beside.txt gpu.jar\n");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cfm",
            folder + "/app.jar",
            "" + manifest,
            "-C",
            "" + app.classes(),
            ".");

    workspace.run(
        workspace.matrix("matrix: {cuda: [12.6, 13.0]}\nworkloads: {app: {classpath: app.jar}}"));

    assertThat(statuses("app")).containsExactly(Status.ERROR, Status.FAIL);
    assertThat(workspace.verdict("12.6_").evidence())
        .contains("the folders of the manifest's Class-Path");
    assertThat(workspace.cell("12.6_").origin().local()).hasSize(2);
  }

  private void publish(Path repository, String artifact, Map<String, byte[]> entries, String rest)
      throws Exception {
    Path home = Files.createDirectories(repository.resolve("example/" + artifact + "/1"));
    Files.move(natives.jar(entries), home.resolve(artifact + "-1.jar"));
    Files.writeString(home.resolve(artifact + "-1.pom"), SmallProject.pom(artifact, rest));
  }

  @Test
  void aJarOfSpringBootsRunsThroughItsLauncher() throws Exception {
    app.program(
            "a.App",
            "if (App.class.getClassLoader() == ClassLoader.getSystemClassLoader()) System.exit(9);"
                + "String.class.getDeclaredField(\"value\").setAccessible(true);"
                + STARTS
                + "Driver.load(\"libcompile.so\"); Compiler.version();")
        .build();
    Path tree = folder.resolve("boot");
    Path loader = natives.fromMaven("org.springframework.boot:spring-boot-loader", "3.3.5");
    try (FileSystem zip = FileSystems.newFileSystem(loader)) {
      PathUtils.copyDirectory(zip.getPath("/org"), Files.createDirectories(tree.resolve("org")));
      PathUtils.copyDirectory(
          zip.getPath("/META-INF/services"),
          Files.createDirectories(tree.resolve("META-INF/services")));
    }
    PathUtils.copyDirectory(
        app.classes(), Files.createDirectories(tree.resolve("BOOT-INF/classes")));
    Files.move(
        natives.jar(packed),
        Files.createDirectories(tree.resolve("BOOT-INF/lib")).resolve("gpu-1.jar"));
    Path manifest =
        workspace.write(
            "manifest",
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: a.App\nAdd-Opens: java.base/java.lang\n");
    Path jar = folder.resolve("app.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cfm0", "" + jar, "" + manifest, "-C", "" + tree, ".");
    Path file = folder.resolve("m.yaml");

    Cli.Outcome init = workspace.cli().run("init", file, "--from", jar);
    Cli.Outcome run = workspace.run(file, "--only", "cuda=12.6", "--only", "cuda=13.0");

    assertThat(init.out()).as(init.err()).startsWith("Found gpu-1.jar, 1 program.");
    assertThat(statuses("app")).as("%s", run).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(workspace.verdict("12.6_").evidence()).contains("no GPU");
  }

  @Test
  void aLibraryThatTheCodeOpensByNameIsInTheCell() throws Exception {
    workspace.copyJar("net.java.dev.jna:jna", "5.18.1", "jna.jar");
    workspace.write(
        "App.java",
        """
        import com.sun.jna.NativeLibrary;
        public class App {
          public static void main(String[] args) {
            NativeLibrary.getInstance("libnvrtc.so.12");
            NativeLibrary.getInstance("cuda").getFunction("cuInit").invokeInt(new Object[] {0});
          }
        }""");

    String open = "com.sun.jna.NativeLibrary.getInstance(\"%s\");";
    String start =
        "if (com.sun.jna.NativeLibrary.getInstance(\"cuda\").getFunction(\"cuInit\").invokeInt(new Object[] {0}) != 0) return;";
    String main = "public class %s { public static void main(String[] a) { %s } }";
    workspace.write(
        "Later.java", main.formatted("Later", start + open.formatted("libnvrtc.so.12")));
    workspace.write(
        "Fixed.java",
        main.formatted("Fixed", open.formatted("/usr/local/cuda/lib64/libcudart.so")));

    workspace.run(
        workspace.matrix(
            """
            matrix: {cuda: [12.6, 13.0]}
            workloads:
              app: {source: App.java, classpath: jna.jar}
              later: {source: Later.java, classpath: jna.jar}
              fixed: {source: Fixed.java, classpath: jna.jar}"""));

    assertThat(statuses("later")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(statuses("fixed")).containsExactly(Status.ERROR, Status.ERROR);

    assertThat(statuses("app")).containsExactly(Status.LOADS, Status.FAIL);
    assertThat(workspace.verdict("13.0_", "app").remedy())
        .contains("CUDA 12.0 to 12.9")
        .doesNotContain("JCuda");
  }
}
