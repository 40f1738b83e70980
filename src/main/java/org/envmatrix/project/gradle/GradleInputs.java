package org.envmatrix.project.gradle;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.envmatrix.project.build.Inputs;
import org.envmatrix.project.build.Inputs.Kind;

/** Notes what Gradle's answers rest on. */
record GradleInputs(Answers answers, BuildFiles build, Inputs inputs) {
  /** Java does not show which variables are read. These are the ways to name one. */
  private static final Pattern VARIABLE =
      Pattern.compile("\\b(?:env|getenv\\(\\))\\.(\\w+)|[\"'](\\w+)[\"']|\\b([A-Z][A-Z0-9_]+)\\b");

  /** Nor does it show which files are only looked for. */
  private static final Pattern FILE =
      Pattern.compile(
          "(?:[fF]ile|resolve|dir|Path\\.of)\\((?:[\\w.]+,\\s*)?[\"'](?:\\$\\{?[\\w.]+}?/)?([^\"'$\\n]+)[\"']");

  /** A script that lists a folder, or applies one from the network. */
  private static final Pattern LOOKS_AROUND =
      Pattern.compile(
          "\\b(eachDir|eachFile|listFiles|walk|Files\\.list)|\\b(from|url|URL)\\W+https?://\\S+\\.(gradle|kts)\\b");

  /** Gradle starts these by itself, to learn about the machine and to compile plug-ins. */
  private static final Pattern GRADLES_OWN =
      Pattern.compile("(?s)(.*[\\\\/])?(java(\\.exe)?|uname|java_home|vm_stat)\\b.*");

  /**
   * @param start when Gradle was started, in milliseconds
   */
  void note(long start) throws IOException {
    build.files.forEach(
        file -> inputs.note(BuildFiles.isText(file) ? Kind.EDITED : Kind.STORED, file));
    build.folders.forEach(folder -> inputs.note(Kind.LISTED, folder));
    boolean mayDrift = answers.resolved().stream().anyMatch(Answers.ClassPaths::floats);
    for (Map<Path, String> texts : List.of(build.publicTexts(), build.privateTexts())) {
      for (Map.Entry<Path, String> text : texts.entrySet()) {
        if (BuildFiles.isScript(text.getKey())) {
          noteNamed(text.getKey(), text.getValue());
          mayDrift |= LOOKS_AROUND.matcher(text.getValue()).find();
        }
      }
    }
    Answers.Witness witness = answers.witness();
    if (witness == null || wasEditedSince(start)) {
      inputs.doNotKeep();
    } else if (mayDrift || !witness.commands().stream().allMatch(GRADLES_OWN.asMatchPredicate())) {
      // Every run of Gradle writes this file, so the answer is that of the user's last build.
      inputs.note(
          Kind.STORED,
          answers.root().resolve(".gradle/buildOutputCleanup/buildOutputCleanup.lock"));
    }
  }

  /** The files are known only after Gradle has read them. */
  private boolean wasEditedSince(long start) {
    long now = System.currentTimeMillis();
    return build.files.stream()
        .map(file -> file.toFile().lastModified())
        .anyMatch(time -> time > start && time <= now);
  }

  private void noteNamed(Path script, String text) {
    VARIABLE
        .matcher(text)
        .results()
        .map(use -> use.group(use.group(1) != null ? 1 : use.group(2) != null ? 2 : 3))
        .forEach(name -> inputs.note(Kind.VARIABLE, name));
    FILE.matcher(text).results().forEach(use -> notePresence(script, use.group(1)));
  }

  private void notePresence(Path script, String name) {
    try {
      List.of(script.resolveSibling(name), answers.root().resolve(name)).stream()
          .filter(
              file -> answers.layouts().stream().noneMatch(one -> file.startsWith(one.target())))
          .forEach(file -> inputs.note(Kind.PRESENT, file));
    } catch (InvalidPathException noFile) {
      // Then it is not there, and never will be.
    }
  }
}
