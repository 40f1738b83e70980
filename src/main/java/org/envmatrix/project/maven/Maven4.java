package org.envmatrix.project.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.InputException;
import org.envmatrix.project.build.Inputs;

/** Refuses what only Maven 4 understands. The libraries of Maven 3 would pass over much of it. */
final class Maven4 {
  /** Maven 4 takes the version from the namespace if it is not written. */
  private static final Pattern NEWER_MODEL =
      Pattern.compile(
          "(?:<modelVersion>\\s*|\\bxmlns\\s*=\\s*[\"'][^\"']*/POM/)(4\\.[1-9]\\d*\\.\\d+)");

  private Maven4() {}

  static void refuseModel(Path pom) {
    try {
      String text = Files.isRegularFile(pom) ? Files.readString(pom, ISO_8859_1) : "";
      Matcher model = NEWER_MODEL.matcher(text.replaceAll("(?s)<!--.*?-->", ""));
      if (model.find()) {
        throw unsupported(pom + " has the model version " + model.group(1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** They may set any property, such as a dependency's version. */
  static void refuseProperties(Path top, Inputs inputs) {
    for (String name : List.of("maven-user.properties", "maven-system.properties")) {
      Path file = top.resolve(".mvn").resolve(name);
      inputs.note(Inputs.Kind.PRESENT, file);
      if (Files.exists(file)) {
        throw unsupported(file + " sets properties");
      }
    }
  }

  private static InputException unsupported(String what) {
    return new InputException(
        what
            + " of Maven 4, which is not supported. Run 'mvn test-compile dependency:copy-dependencies',"
            + " and give a workload 'classpath: [target/test-classes, target/classes, target/dependency/*.jar]'"
            + " in place of 'project'.");
  }
}
