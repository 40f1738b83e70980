package org.envmatrix.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.envmatrix.matrix.DeclaredJar;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.BuildTool;
import org.envmatrix.project.build.Dependency;

/** Where a project has its jars from. */
public final class DeclaredJars {
  private DeclaredJars() {}

  /** Those on the class paths of these modules that have coordinates. */
  public static Map<Path, DeclaredJar> of(
      Project project, List<BuildModule> modules, boolean tests) {
    Map<Path, DeclaredJar> jars = new HashMap<>();
    for (BuildModule module : modules) {
      String form = exclusion(project.tool(), module);
      for (Dependency jar : project.dependencies(module, tests)) {
        if (jar.file() != null && !jar.group().isEmpty()) {
          String exclusion = form.formatted(jar.group(), jar.artifact());
          jars.putIfAbsent(
              jar.file(),
              new DeclaredJar(jar.group(), jar.artifact(), jar.version(), jar.via(), exclusion));
        }
      }
    }
    return jars;
  }

  private static String exclusion(BuildTool tool, BuildModule module) {
    if (tool == BuildTool.MAVEN) {
      return "<exclusion><groupId>%s</groupId><artifactId>%s</artifactId></exclusion>";
    }
    return Files.exists(module.folder().resolve("build.gradle.kts"))
        ? "exclude(group = \"%s\", module = \"%s\")"
        : "exclude group: '%s', module: '%s'";
  }
}
