package org.envmatrix.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A Maven repository in a folder, and a user whose settings send every request to it. */
final class SmallRepository {
  final Map<String, String> env = new HashMap<>();
  private final Path home;

  SmallRepository(Path home) throws IOException {
    this.home = home;
    env.put("MAVEN_ARGS", "-s " + home.resolve("settings.xml"));
    settings("");
  }

  void settings(String more) throws IOException {
    Files.writeString(
        home.resolve("settings.xml"),
        """
        <settings>
          <localRepository>%s</localRepository>
          <mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
          %s
        </settings>"""
            .formatted(local(), url(), more));
  }

  /** Settings that name no repository. The POMs of a test must then replace Central. */
  void settingsWithoutMirror(String more) throws IOException {
    Files.writeString(
        home.resolve("settings.xml"),
        "<settings><localRepository>%s</localRepository>%s</settings>".formatted(local(), more));
  }

  String url() {
    return home.resolve("remote").toUri().toString();
  }

  Path local() {
    return home.resolve("local");
  }

  /** Takes GROUP:ARTIFACT:VERSION, the rest of its POM, and the classifiers of further jars. */
  void publish(String coordinates, String rest, String... classifiers) throws IOException {
    String[] parts = coordinates.split(":");
    Path folder = home.resolve(Path.of("remote", parts[0].replace('.', '/'), parts[1], parts[2]));
    String name = Files.createDirectories(folder) + "/" + parts[1] + "-" + parts[2];
    Files.writeString(
        Path.of(name + ".pom"),
        SmallProject.pom(parts[1], rest)
            .replaceFirst(">example<", ">" + parts[0] + "<")
            .replaceFirst("<version>1<", "<version>" + parts[2] + "<"));
    emptyJar(name + ".jar");
    for (String classifier : classifiers) {
      emptyJar(name + "-" + classifier + ".jar");
    }
  }

  ProjectBuilds builds(boolean offline) throws IOException {
    return new ProjectBuilds(home.resolve("cache"), env, offline);
  }

  Project open(SmallProject project) throws IOException {
    return builds(false).open(project.folder());
  }

  private static void emptyJar(String file) throws IOException {
    new JarOutputStream(Files.newOutputStream(Path.of(file)), new Manifest()).close();
  }
}
