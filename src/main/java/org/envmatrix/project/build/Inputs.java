package org.envmatrix.project.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Sha256;

/** Everything that an answer about a project rests on. A file that was absent counts too. */
public final class Inputs {
  public enum Kind {
    /** A file that people edit, by its content. */
    EDITED,
    /** A large file, or one of the local repository, by its size and time. */
    STORED,
    /** A file of which only its existence matters, as to a profile. */
    PRESENT,
    /** A folder, by the names in it that are not hidden. */
    LISTED,
    /** A variable of the environment, by a hash, since its value may be a secret. */
    VARIABLE
  }

  record Input(Kind kind, String name, String state) {}

  private static final Pattern USE_OF_VARIABLE = Pattern.compile("\\benv\\.(\\w+)");

  public final Map<String, String> env;
  final Set<Input> noted = ConcurrentHashMap.newKeySet();

  boolean complete = true;

  Inputs(Map<String, String> env) {
    this.env = env;
  }

  /** Call it before a file is read, so that an edit in between shows as a change. */
  public void note(Kind kind, Object fileOrVariable) {
    String name = fileOrVariable.toString();
    boolean mayUseVariables = kind == Kind.EDITED || (kind == Kind.STORED && name.endsWith(".pom"));
    if (noted.add(now(kind, name)) && mayUseVariables) {
      USE_OF_VARIABLE
          .matcher(new String(bytes(Path.of(name)), ISO_8859_1))
          .results()
          .forEach(use -> note(Kind.VARIABLE, use.group(1)));
    }
  }

  /** For an answer that may rest on more than was noted. */
  public void doNotKeep() {
    complete = false;
  }

  boolean isUnchanged(Input earlier) {
    return earlier.equals(now(earlier.kind(), earlier.name()));
  }

  private Input now(Kind kind, String name) {
    var file = new File(name);
    String state =
        switch (kind) {
          case EDITED -> file.exists() ? Sha256.of(bytes(file.toPath())) : "absent";
          case STORED -> file.length() + "@" + file.lastModified();
          case PRESENT -> String.valueOf(file.exists());
          case LISTED -> Sha256.of(Json.bytes(names(file)));
          case VARIABLE ->
              env.containsKey(name) ? Sha256.of(env.get(name).getBytes(UTF_8)) : "absent";
        };
    return new Input(kind, name, state);
  }

  private static List<String> names(File folder) {
    return Stream.ofNullable(folder.list())
        .flatMap(Stream::of)
        .filter(name -> !name.startsWith("."))
        .sorted()
        .toList();
  }

  private static byte[] bytes(Path file) {
    try {
      return Files.isRegularFile(file) && Files.isReadable(file)
          ? Files.readAllBytes(file)
          : new byte[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
