package org.envmatrix.project.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.project.build.PrivateFiles;
import org.envmatrix.project.gradle.Answers.Layout;

/**
 * The files that make up a build. A script may read any file, so these are the ones that Gradle was
 * seen to read, and those that it reads before an init script runs or only when they have changed.
 */
final class BuildFiles {
  private static final List<String> IN_A_PROJECT =
      List.of(
          "build.gradle",
          "build.gradle.kts",
          "settings.gradle",
          "settings.gradle.kts",
          "gradle.properties",
          "gradle.lockfile",
          "buildscript-gradle.lockfile",
          "settings-gradle.lockfile");
  private static final List<String> IN_A_HOME =
      List.of("gradle.properties", "init.gradle", "init.gradle.kts");

  private static final Pattern SCRIPT = Pattern.compile(".*\\.(gradle|kts|kt|groovy|java)");
  private static final Pattern NO_INPUT =
      Pattern.compile("/(dev|proc|sys)/.*|.*/(\\.gradle|\\.kotlin|buildSrc/build)/.*");
  private static final long LARGEST_TEXT = 1 << 20;

  /** Some are absent, and would count if they were there. */
  final Set<Path> files = new TreeSet<>();

  /** Any file that appears in one of these would count. */
  final Set<Path> folders = new TreeSet<>();

  private final Answers answers;
  private final List<Path> homes = new ArrayList<>();

  BuildFiles(Answers answers, Launcher launcher) throws IOException {
    this.answers = answers;
    homes.add(launcher.userHome());
    launcher.installation().ifPresent(homes::add);
    for (Path home : homes) {
      IN_A_HOME.forEach(name -> files.add(home.resolve(name)));
      addTree(home.resolve("init.d"));
    }
    answers.layouts().forEach(this::addProject);
    answers.resolved().forEach(paths -> paths.jarFolders().forEach(this::addTree));
    Stream.ofNullable(answers.witness()).forEach(this::addSeen);
  }

  /** What the build's own scripts, catalogs and properties say. */
  Map<Path, String> publicTexts() throws IOException {
    return texts(false);
  }

  /** What the user's init scripts and properties say, and other files that are not the build's. */
  Map<Path, String> privateTexts() throws IOException {
    return texts(true);
  }

  static boolean isScript(Path file) {
    return SCRIPT.matcher(file.toString()).matches();
  }

  /** As far as its name and size show. */
  static boolean isText(Path file) {
    return file.toFile().length() <= LARGEST_TEXT
        && !file.toString().matches(".*\\.(jar|zip|class)");
  }

  private Map<Path, String> texts(boolean ofTheUser) throws IOException {
    Map<Path, String> texts = new TreeMap<>();
    for (Path file : files) {
      boolean ofARepository = file.toString().matches(".*(\\.pom|\\.module|maven-metadata.*)");
      if (Files.isRegularFile(file)
          && isText(file)
          && !ofARepository
          && isPrivate(file) == ofTheUser) {
        texts.put(file, new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return texts;
  }

  private boolean isPrivate(Path file) {
    boolean inABuild = answers.layouts().stream().anyMatch(one -> file.startsWith(one.root()));
    return homes.stream().anyMatch(file::startsWith)
        || (!isScript(file) && (!inABuild || PrivateFiles.isNamedLikeOne(file)));
  }

  private void addProject(Layout project) {
    files.add(project.script());
    Path buildSrc = project.root().resolve("buildSrc");
    for (Path folder : List.of(project.folder(), project.root(), buildSrc)) {
      IN_A_PROJECT.forEach(name -> files.add(folder.resolve(name)));
      addTree(folder.resolve("gradle"));
    }
    // Gradle 7 runs no init script for buildSrc.
    addTree(buildSrc.resolve("src"));
    if (project.included() && !isOnAClassPath(project)) {
      for (Answers.Sources set : project.sourceSets()) {
        Stream.concat(set.sources().stream(), set.resources().stream().map(in -> in.from()))
            .filter(folder -> !folder.startsWith(project.target()))
            .forEach(this::addTree);
      }
    }
  }

  /** Any other project of an included build may hold plug-ins. */
  private boolean isOnAClassPath(Layout project) {
    return answers.resolved().stream()
        .flatMap(paths -> Stream.concat(paths.main().stream(), paths.test().stream()))
        .flatMap(entry -> Stream.ofNullable(entry.file()))
        .anyMatch(file -> file.startsWith(project.target()));
  }

  private void addSeen(Answers.Witness witness) {
    List<Path> written = new ArrayList<>(witness.ownFolders());
    answers.layouts().stream().filter(Layout::included).map(Layout::target).forEach(written::add);
    witness.files().stream()
        .map(Path::normalize)
        .filter(Files::isRegularFile)
        .filter(
            file ->
                homes.contains(file.getParent())
                    || (written.stream().noneMatch(file::startsWith)
                        && !NO_INPUT.matcher(file.toString().replace('\\', '/')).matches()))
        .forEach(files::add);
  }

  private void addTree(Path folder) {
    if (folders.add(folder)) {
      for (File child :
          Stream.ofNullable(folder.toFile().listFiles(this::counts)).flatMap(Stream::of).toList()) {
        if (child.isDirectory()) {
          addTree(child.toPath());
        } else {
          files.add(child.toPath());
        }
      }
    }
  }

  private boolean counts(File file) {
    return !file.getName().startsWith(".")
        && answers.layouts().stream().map(Layout::target).noneMatch(file.toPath()::equals);
  }
}
