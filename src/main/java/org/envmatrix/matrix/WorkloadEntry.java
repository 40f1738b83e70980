package org.envmatrix.matrix;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.matrix.yaml.YamlFields;
import org.envmatrix.matrix.yaml.YamlNode;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code workloads:}, as it is written.
 *
 * @param program what it says beside its project and its patterns
 * @param mainPatterns empty unless {@code main} is a pattern or a list
 */
public record WorkloadEntry(
    YamlNode node, UserProgram program, @Nullable Path project, List<String> mainPatterns) {
  static final List<String> KEYS =
      Stream.concat(
              Stream.of("project", "source", "main", "tests", "classpath", "files"),
              OptionKeys.KEYS.stream())
          .toList();
  private static final Pattern CLASS = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$.]*");

  /** With few enough stars that matching stays quick. */
  private static final Pattern CLASSES =
      Pattern.compile("(?=.)(?:[\\p{L}\\p{N}_$.]*+\\*\\*?+){0,6}[\\p{L}\\p{N}_$.]*");

  static WorkloadEntry read(YamlNode entry, Vocabulary vocabulary) {
    YamlFields fields = entry.fields(KEYS, MatrixFile.SECTIONS);
    LocalFiles sources = new LocalFiles(fields, "source");
    LocalFiles classPath = new LocalFiles(fields, "classpath");
    Path project = fields.find("project").map(WorkloadEntry::project).orElse(null);
    if (sources.isEmpty() && classPath.isEmpty() && project == null) {
      throw entry.error(entry.name() + " needs a 'project', a 'source' or a 'classpath'.");
    }
    List<String> mains = fields.find("main").map(WorkloadEntry::mains).orElse(List.of());
    boolean oneClass = mains.size() == 1 && CLASS.matcher(mains.get(0)).matches();
    if (!oneClass && !mains.isEmpty() && !sources.isEmpty()) {
      throw entry.error(
          "a pattern or list in 'main' looks at compiled classes, so it takes no 'source'.");
    }
    var program =
        new UserProgram(
            sources,
            classPath,
            new LocalFiles(fields, "files"),
            entryPoint(fields, oneClass ? mains.get(0) : null),
            OptionKeys.read(fields, vocabulary));
    return new WorkloadEntry(entry, program, project, oneClass ? List.of() : mains);
  }

  boolean isGroup() {
    return !mainPatterns.isEmpty();
  }

  /** The program, such that its cells report this trouble. */
  public UserProgram failingWith(InputException trouble) {
    LocalFiles none = program.classPath().failingWith(trouble);
    return new UserProgram(
        program.sources(), none, program.files(), program.entryPoint(), program.options());
  }

  private static Path project(YamlNode node) {
    try {
      return node.file()
          .toAbsolutePath()
          .resolveSibling(node.text().replace('\\', '/'))
          .normalize();
    } catch (InvalidPathException e) {
      throw node.error(
          "'project' takes the path of a folder that has a pom.xml or a build.gradle.");
    }
  }

  private static List<String> mains(YamlNode node) {
    List<String> mains = node.items().stream().map(YamlNode::text).toList();
    if (mains.isEmpty()
        || !mains.stream().allMatch(CLASSES.asMatchPredicate())
        || mains.stream().anyMatch(main -> !main.contains("*") && !CLASS.matcher(main).matches())) {
      throw node.error(
          "'main' takes the name of a class, such as com.example.App, or a pattern such as"
              + " \"**.samples.*\".");
    }
    return mains;
  }

  private static EntryPoint entryPoint(YamlFields fields, @Nullable String main) {
    YamlNode tests = fields.byKey().get("tests");
    List<String> patterns = fields.items("tests").stream().map(YamlNode::text).toList();
    if (tests == null || isFlag(patterns, "false|no|off")) {
      return new EntryPoint.Main(main);
    } else if (fields.has("main") || fields.has("args")) {
      throw tests.error("a workload with 'tests' takes no 'main' and no 'args'.");
    } else if (patterns.isEmpty() || !patterns.stream().allMatch(CLASSES.asMatchPredicate())) {
      throw tests.error("'tests' takes true, or patterns of class names such as \"**.Gpu*Test\".");
    }
    return new EntryPoint.Tests(isFlag(patterns, "true|yes|on") ? List.of() : patterns);
  }

  private static boolean isFlag(List<String> values, String spellings) {
    return values.size() == 1 && values.get(0).matches("(?i)" + spellings);
  }
}
