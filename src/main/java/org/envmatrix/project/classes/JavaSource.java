package org.envmatrix.project.classes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the text of a source file names. A cell's libraries are chosen before it is compiled. */
public final class JavaSource {
  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile(
          "//.*|(?s:/\\*.*?\\*/|\"\"\".*?\"\"\")|\"(?:[^\"\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)++'");
  private static final String NAME = "[\\p{L}_$][\\p{L}\\p{N}_$]*+";
  private static final Pattern WORD = Pattern.compile(NAME);
  private static final Pattern DOTTED = Pattern.compile(NAME + "(?:\\." + NAME + ")++");
  private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\s+([^\\s;]+)\\s*;");
  private static final Pattern ON_DEMAND =
      Pattern.compile("\\bimport\\s+(?:static\\s+)?(\\S+)\\.\\*\\s*;");

  private static final Pattern CLASS_OR_BRACE =
      Pattern.compile(
          "(?:(?<static>\\bstatic)\\s+(?:\\w+\\s+)*)?(?<![.\\w])class\\s+(?<name>"
              + NAME
              + ")[^{;]*\\{|[{}]");
  private static final Pattern TEST_ANNOTATION = Pattern.compile("@[\\w.]*Test");

  private final String simpleName;
  private final String code;
  private final List<String> strings = new ArrayList<>();

  public JavaSource(Path file) throws IOException {
    simpleName = String.valueOf(file.getFileName()).replaceFirst("\\.java$", "");
    code =
        COMMENT_OR_LITERAL
            .matcher(new String(Files.readAllBytes(file), UTF_8))
            .replaceAll(
                match -> {
                  if (match.group().startsWith("\"")) {
                    strings.add(match.group().replace("\"", ""));
                  }
                  return " ";
                });
  }

  /** The class that the file is named after. */
  public String className() {
    return packagePrefix() + simpleName;
  }

  /** The packages and classes that it imports with a star. */
  public List<String> importedOnDemand() {
    return ON_DEMAND.matcher(code).results().map(match -> match.group(1)).toList();
  }

  public Set<String> words() {
    return WORD.matcher(code).results().map(MatchResult::group).collect(toSet());
  }

  /** Every class that it may mean, and many names that are no class. */
  Set<String> possibleClasses() {
    Set<String> names = new HashSet<>();
    for (MatchResult match : DOTTED.matcher(code + " " + strings).results().toList()) {
      for (String name = match.group();
          name.contains(".");
          name = name.substring(0, name.lastIndexOf('.'))) {
        names.add(name);
      }
    }
    List<String> scopes = new ArrayList<>(List.of(packagePrefix()));
    importedOnDemand().forEach(scope -> scopes.add(scope + "."));
    words().forEach(word -> scopes.forEach(scope -> names.add(scope + word)));
    return names;
  }

  void noteLibraries(NativeUse natives) {
    boolean opens = NativeUse.opensLibraries(code);
    strings.forEach(text -> natives.noteConstant(text, opens));
  }

  boolean startsNvcc() {
    return strings.stream().anyMatch(Reach::namesNvcc);
  }

  boolean isReflective() {
    return code.contains("forName(") || code.contains("loadClass(");
  }

  /**
   * Those that JUnit does not find through another: at the top of the file, or static. A test may
   * inherit all that it has of JUnit, so its name counts too.
   */
  List<String> testClasses() {
    List<String> found = new ArrayList<>();
    Deque<String> around = new ArrayDeque<>(); // A block that is no such class has no name.
    Matcher token = CLASS_OR_BRACE.matcher(code);
    while (token.find()) {
      if (token.group().equals("}")) {
        around.poll();
      } else if (token.group("name") == null
          || "".equals(around.peek())
          || (!around.isEmpty() && token.group("static") == null)) {
        around.push("");
      } else {
        String name =
            (around.isEmpty() ? packagePrefix() : around.peek() + "$") + token.group("name");
        boolean named = token.group("name").matches("Test.*|.*Test(s|Case)?");
        if (name.equals(className())
            ? named || code.contains("junit.")
            : named || hasTest(token.end())) {
          found.add(name);
        }
        around.push(name);
      }
    }
    return found;
  }

  private boolean hasTest(int body) {
    int end = body;
    for (int depth = 1; depth > 0 && end < code.length(); end++) {
      depth += code.charAt(end) == '{' ? 1 : code.charAt(end) == '}' ? -1 : 0;
    }
    return TEST_ANNOTATION.matcher(code).region(body, end).find();
  }

  private String packagePrefix() {
    return PACKAGE.matcher(code).results().findFirst().map(m -> m.group(1) + ".").orElse("");
  }
}
