package org.envmatrix.image.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.InputException;
import org.envmatrix.image.oci.BuildContext;
import org.envmatrix.image.oci.ImageName;
import org.envmatrix.image.oci.ImagePattern;
import org.envmatrix.storage.BuiltIn;

/** A base's Dockerfile, for one CUDA version. */
public final class Dockerfile {
  private static final Pattern FROM =
      Pattern.compile(
          "(?im)^[ \\t]*FROM[ \\t]+(?:--\\S+[ \\t]+)*(\\S+)(?:[ \\t]+AS[ \\t]+(\\S+))?");
  private static final Pattern ARG =
      Pattern.compile("(?im)^[ \\t]*ARG[ \\t]+(\\w+)=[\"']?([^\\s\"']*)");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}|\\$(\\w+)");

  private final String name;
  private final Path file;
  private final String cuda;
  private final String text;

  /** The registry images of the FROM lines, by what is written there. */
  private final Map<String, ImagePattern> images = new LinkedHashMap<>();

  /** The project's file wins over a built-in one of the same path. */
  public Dockerfile(Path project, String path, String cuda) throws IOException {
    Path own = project.resolve("images").resolve(path);
    Path builtIn = BuiltIn.folder("images").resolve(path);
    this.name = "images/" + path;
    this.file = !Files.exists(own) && Files.exists(builtIn) ? builtIn : own;
    this.cuda = cuda;
    if (!Files.isRegularFile(file)) {
      throw new InputException("A base names the Dockerfile " + own + ", which is not a file.");
    }
    text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
    findImages();
  }

  private void findImages() {
    Map<String, String> args = new HashMap<>(Map.of(BuildContext.CUDA, ImagePattern.CUDA));
    ARG.matcher(FROM.split(text, 2)[0])
        .results()
        .forEach(arg -> args.putIfAbsent(arg.group(1), expand(arg.group(2), args)));
    Set<String> stages = new HashSet<>(Set.of("scratch"));
    for (Matcher from = FROM.matcher(text); from.find(); ) {
      var image = new ImagePattern(expand(from.group(1), args), cuda);
      if (image.isValid() && !stages.contains(image.pattern())) {
        images.put(from.group(1), image);
      }
      if (from.group(2) != null) {
        stages.add(from.group(2).toLowerCase(Locale.ROOT));
      }
    }
  }

  private static String expand(String word, Map<String, String> args) {
    return VARIABLE
        .matcher(word)
        .replaceAll(
            variable -> {
              String key = Objects.requireNonNullElse(variable.group(1), variable.group(2));
              return Matcher.quoteReplacement(args.getOrDefault(key, variable.group()));
            });
  }

  public List<ImagePattern> images() {
    return List.copyOf(images.values());
  }

  /** With each of {@link #images} at its pin, and CUDA as the first of them spells it. */
  public BuildContext context(Function<ImagePattern, ImageName> pins) {
    var pinned = new StringBuilder(text);
    List<MatchResult> lines = new ArrayList<>(FROM.matcher(text).results().toList());
    Collections.reverse(lines);
    for (MatchResult from : lines) {
      ImagePattern image = images.get(from.group(1));
      if (image != null) {
        pinned.insert(from.end(), BuildContext.WITHOUT_GPU);
        pinned.replace(from.start(1), from.end(1), pins.apply(image).byDigest());
      }
    }
    String version =
        images.values().stream()
            .filter(image -> image.pattern().contains(ImagePattern.CUDA))
            .flatMap(image -> image.versionOf(pins.apply(image)).stream())
            .findFirst()
            .orElse(cuda);
    return new BuildContext(
        name, pinned.toString(), version, Objects.requireNonNull(file.getParent()));
  }
}
