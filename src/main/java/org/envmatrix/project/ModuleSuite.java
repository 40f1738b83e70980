package org.envmatrix.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.envmatrix.link.PackedNative;
import org.envmatrix.matrix.EntryPoint;
import org.envmatrix.matrix.SuiteRules;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.TestSettings;

/** One run of a module's tests, with the build's settings put into a cell's terms. */
final class ModuleSuite {
  /** What the JVM would take from the host. It must not stand in for what a cell has. */
  static final Pattern OF_THE_HOST =
      Pattern.compile(
          "(-javaagent|-agentpath|-agentlib|-Djava\\.library\\.path|-Djava\\.io\\.tmpdir)\\b.*|@.*");

  private static final String LIBRARY_PATH = "-Djava.library.path=";

  private static final List<String> CELLS_OWN_VARIABLES =
      List.of("PATH", "LD_LIBRARY_PATH", "LD_PRELOAD", "CUDA_VISIBLE_DEVICES");

  final BuildModule module;
  final TestSettings settings;
  final List<String> classes;

  private final CellPaths paths;
  private final Path workingFolder;
  private final List<Path> libraryFolders;

  /** Those of them that join the cell's library path, and do not replace it. */
  private final List<Path> besideTheCells;

  /** Its options and variables, but for those that only make sense on the host. */
  private final List<String> args;

  private final Map<String, String> env;

  ModuleSuite(Project project, BuildModule module, TestSettings settings, List<String> classes) {
    this.module = module;
    this.settings = settings;
    this.classes = classes;
    Path asked = settings.jvm().workingFolder();
    boolean ofProject = asked.startsWith(module.folder()) || asked.startsWith(project.folder());
    workingFolder = ofProject ? asked : module.folder();
    Path top = module.folder();
    while (!workingFolder.startsWith(top)) {
      top = top.resolve("..").normalize();
    }
    paths = new CellPaths(top, project.folder());
    libraryFolders = libraryFolders(settings, top);
    boolean onlyOwnFolders =
        !libraryFolders.isEmpty()
            && libraryPath(settings).allMatch(entry -> entry.startsWith(paths.top()));
    args =
        settings.jvm().args().stream()
            .filter(
                option ->
                    option.startsWith(LIBRARY_PATH)
                        ? onlyOwnFolders
                        : !OF_THE_HOST.matcher(option).matches())
            .toList();
    env = new LinkedHashMap<>(settings.jvm().env());
    env.keySet().removeAll(CELLS_OWN_VARIABLES);
    // The others may be CUDA's, for which the cell has its own.
    besideTheCells = onlyOwnFolders ? List.of() : libraryFolders;
  }

  /** The folders on the tests' java.library.path that lie inside this one. */
  static List<Path> libraryFolders(TestSettings settings, Path top) {
    return libraryPath(settings)
        .filter(folder -> folder.startsWith(top) && Files.isDirectory(folder))
        .toList();
  }

  private static Stream<Path> libraryPath(TestSettings settings) {
    return settings.jvm().args().stream()
        .filter(option -> option.startsWith(LIBRARY_PATH))
        .flatMap(
            option ->
                Stream.of(
                    StringUtils.split(
                        option.substring(LIBRARY_PATH.length()), File.pathSeparatorChar)))
        .flatMap(entry -> folderOf(entry, settings.jvm().workingFolder()));
  }

  private static Stream<Path> folderOf(String entry, Path workingFolder) {
    try {
      return Stream.of(workingFolder.resolve(entry).normalize());
    } catch (InvalidPathException noFolder) {
      return Stream.empty();
    }
  }

  /** Whether one JVM can be set up as both would have theirs. */
  boolean agreesWith(ModuleSuite other) {
    return setUp().equals(other.setUp());
  }

  private List<Object> setUp() {
    return List.of(
        jvmArgs(),
        SelectionOptions.of(settings.selection()),
        variables(Map.of()),
        settings.jvm().classesPerJvm(),
        paths.name(module.folder()));
  }

  /**
   * Makes suites that agree into one program. What the matrix file says comes last, and so wins.
   *
   * @param plain their class path and files, and the entry's own options and tests
   */
  static UserProgram program(List<ModuleSuite> suites, UserProgram plain, boolean asTheBuildWould)
      throws IOException {
    ModuleSuite first = suites.get(0);
    Map<Path, String> files = new LinkedHashMap<>();
    for (Path file : plain.files().find()) {
      boolean moved = !first.paths.top().equals(first.module.folder());
      files.put(
          file,
          moved && file.startsWith(first.paths.top())
              ? first.paths.name(file)
              : plain.files().name(file));
    }
    for (ModuleSuite suite : suites) {
      suite.addFiles(files);
    }
    UserProgram.Options written = plain.options();
    Set<String> notFollowed = new TreeSet<>();
    suites.forEach(suite -> notFollowed.addAll(suite.notFollowed(files.values())));
    written.jvmArgs().forEach(option -> notFollowed.remove(nameOf(option)));
    written.env().keySet().forEach(name -> notFollowed.remove(TestSettings.variable(name)));

    List<String> jvmArgs = new ArrayList<>(first.jvmArgs());
    if (asTheBuildWould) {
      jvmArgs.addAll(SelectionOptions.of(first.settings.selection()));
    }
    jvmArgs.addAll(written.jvmArgs());
    Map<String, String> env = first.variables(written.env());
    var rules = new SuiteRules(first.settings.jvm().classesPerJvm(), List.copyOf(notFollowed));
    return new UserProgram(
        plain.sources(),
        plain.classPath(),
        plain.files().holding(files),
        new EntryPoint.Tests(((EntryPoint.Tests) plain.entryPoint()).patterns(), rules),
        written.with(jvmArgs, env));
  }

  /**
   * Tests read the folders of classes by their paths, their own natives, and what lies in the
   * working folder.
   */
  private void addFiles(Map<Path, String> files) throws IOException {
    Stream.of(module.test(), module.main())
        .flatMap(set -> set.outputs().stream())
        .filter(folder -> Files.isDirectory(folder) && folder.startsWith(paths.top()))
        .forEach(folder -> files.put(folder, paths.name(folder)));
    for (Path folder : libraryFolders) {
      try (Stream<Path> listed = Files.list(folder)) {
        listed
            .filter(
                file -> PackedNative.isNative("" + file.getFileName()) && Files.isRegularFile(file))
            .sorted()
            .forEach(file -> files.putIfAbsent(file, paths.name(file)));
      }
    }
    if (!module.folder().startsWith(workingFolder)
        && !workingFolder.startsWith(module.target())
        && workingFolder.startsWith(module.folder())) {
      Set<String> taken = Set.copyOf(files.values());
      FileTree.files(workingFolder).stream()
          .filter(file -> !taken.contains(paths.name(file)))
          .forEach(file -> files.put(file, paths.name(file)));
    }
  }

  private List<String> jvmArgs() {
    List<String> all = new ArrayList<>();
    if (!settings.jvm().assertions()) {
      all.add("-da");
    }
    if (module.target().startsWith(paths.top())) {
      all.add("-Denvmatrix.outputFolder=" + paths.of(module.target()));
    }
    if (!workingFolder.equals(paths.top())) {
      all.add("-Denvmatrix.workingFolder=" + paths.of(workingFolder));
      all.add("-Duser.dir=" + paths.of(workingFolder));
    }
    args.stream().map(paths::translate).forEach(all::add);
    return all;
  }

  private Map<String, String> variables(Map<String, String> written) {
    Map<String, String> translated = new LinkedHashMap<>(env);
    translated.replaceAll((name, value) -> paths.translate(value));
    translated.putAll(written);
    besideTheCells.forEach(
        folder -> translated.merge("LD_LIBRARY_PATH", paths.of(folder), (a, b) -> a + ":" + b));
    return translated;
  }

  private Set<String> notFollowed(Collection<String> namesInCell) {
    Set<String> names = new TreeSet<>(settings.notFollowed());
    for (String option : settings.jvm().args()) {
      if (!args.contains(option) || lacks(option.substring(option.indexOf('=') + 1), namesInCell)) {
        names.add(nameOf(option));
      }
    }
    for (Map.Entry<String, String> variable : settings.jvm().env().entrySet()) {
      if (!env.containsKey(variable.getKey()) || lacks(variable.getValue(), namesInCell)) {
        names.add(TestSettings.variable(variable.getKey()));
      }
    }
    if (paths.namesAbsentFile(workingFolder.toString(), namesInCell)
        || !workingFolder.equals(settings.jvm().workingFolder())) {
      names.add("the working directory");
    }
    return names;
  }

  /** A value may hold absolute paths, or be a relative one. */
  private boolean lacks(String value, Collection<String> namesInCell) {
    return paths.namesAbsentFile(value, namesInCell)
        || (value.matches("[\\w.][\\w./-]*")
            && paths.namesAbsentFile(workingFolder + "/" + value, namesInCell));
  }

  /** Without its value. */
  private static String nameOf(String option) {
    if (option.startsWith("-D")) {
      return TestSettings.property(option.substring(2).split("=", 2)[0]);
    }
    return option.startsWith("-") ? "the option " + option.split("[:=/]", 2)[0] : "a JVM option";
  }
}
