package org.envmatrix.doctor.jars;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.binary.Platform;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.binding.release.PackedNative;
import org.envmatrix.doctor.machine.Library;
import org.envmatrix.doctor.machine.Machine;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.JarFinding;
import org.jspecify.annotations.Nullable;

/** What some jars hold. Their own names are trusted last, since fat jars and copies have others. */
public final class JarContents {
  /** What Maven notes in each jar that it builds, and what a fat jar keeps. */
  record Artifact(String group, String name, String version) {}

  private static final int SMALL_NATIVE = 8 << 20;
  private static final Pattern LIBRARY = Pattern.compile("(?i).+\\.(dll|so(\\.\\d+){0,4})");
  private static final Pattern NESTED =
      Pattern.compile("(jcu|cuda-|onnxruntime|nd4j-cuda).*\\.jar");
  private static final Pattern POM =
      Pattern.compile("META-INF/maven/([\\w.]+)/([\\w.-]+)/pom\\.properties");
  private static final Pattern VERSION = Pattern.compile("(?m)^version=(\\d[\\w.-]{1,30})");

  final List<Artifact> artifacts = new ArrayList<>();
  final List<String> jarNames = new ArrayList<>();

  /** The natives of shipped bindings for any platform, readable or not. */
  final List<NativeName> natives = new ArrayList<>();

  final List<Library> libraries = new ArrayList<>();

  /** For each different copy of JCuda's central class, the first jar that has it. */
  final Map<Long, String> copies = new LinkedHashMap<>();

  /** Why a library could not be read, by its name. */
  final Map<String, JarFinding.DamagedJar> unreadable = new LinkedHashMap<>();

  /** The jars that could not be read. */
  final List<Finding> damaged = new ArrayList<>();

  private final @Nullable String os;

  /**
   * Takes jars, and folders of them.
   *
   * @param os where it is known, large natives for the other system are not unpacked
   */
  public JarContents(List<Path> given, @Nullable String os) {
    this.os = os;
    for (Path jar : given.stream().flatMap(path -> jarsAt(path).stream()).distinct().toList()) {
      String name = Machine.name(jar);
      jarNames.add(name);
      try (ZipFile zip = new ZipFile(jar.toFile(), ISO_8859_1)) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          read(name, entry, () -> zip.getInputStream(entry), true);
        }
      } catch (IOException | IllegalArgumentException e) {
        damaged.add(
            new JarFinding.DamagedJar(
                jar.toString(), "", IoFailures.describe(e), name.contains("natives")));
      }
    }
  }

  /** Those that its natives are for. JCuda's names tell them even where a file cannot be read. */
  public List<Platform> platforms() {
    List<Platform> named = natives.stream().flatMap(own -> platform(own).stream()).toList();
    return named.isEmpty() ? libraries.stream().map(l -> l.binary().platform()).toList() : named;
  }

  public List<Library> libraries() {
    return List.copyOf(libraries);
  }

  static Optional<Platform> platform(NativeName name) {
    String[] parts = name.platform().split("-");
    return parts.length == 2 ? Optional.of(new Platform(parts[0], parts[1])) : Optional.empty();
  }

  private void read(String jar, ZipEntry entry, Content content, boolean outer) throws IOException {
    String file = entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
    Matcher pom = POM.matcher(entry.getName());
    if (outer && NESTED.matcher(file).matches()) {
      jarNames.add(file);
      try (var nested = new ZipInputStream(content.open(), ISO_8859_1)) {
        for (ZipEntry inner = nested.getNextEntry(); inner != null; inner = nested.getNextEntry()) {
          read(file, inner, () -> CloseShieldInputStream.wrap(nested), false);
        }
      }
    } else if (pom.matches()) {
      try (InputStream in = content.open()) {
        VERSION
            .matcher(new String(in.readNBytes(1 << 12), ISO_8859_1))
            .results()
            .forEach(
                version ->
                    artifacts.add(new Artifact(pom.group(1), pom.group(2), version.group(1))));
      }
    } else if (entry.getName().equals("jcuda/LibUtils.class")) {
      copies.putIfAbsent(entry.getCrc(), jar);
    } else if (LIBRARY.matcher(file).matches()) {
      NativeName.of(file).ifPresent(natives::add);
      boolean foreign = os != null && file.endsWith(".dll") != os.equals(Platform.WINDOWS);
      if (!foreign || entry.getSize() < SMALL_NATIVE) {
        try (InputStream in = content.open()) {
          PackedNative packed = PackedNative.read(file, in);
          libraries.add(new Library(file, null, packed.binary(), packed.code()));
        } catch (IOException e) {
          unreadable.put(file, new JarFinding.DamagedJar(jar, file, IoFailures.describe(e), true));
        }
      }
    }
  }

  /** A jar that was cut short still starts as one, and is a finding. Any other file is a slip. */
  private static List<Path> jarsAt(Path given) {
    if (Files.isRegularFile(given) && Machine.text(given).startsWith("PK")) {
      return List.of(given);
    }
    List<Path> jars =
        Machine.list(given).stream()
            .filter(file -> Machine.name(file).matches("(?i).*\\.jar") && Files.isRegularFile(file))
            .toList();
    if (jars.isEmpty()) {
      throw new InputException(given + " is neither a jar nor a folder with jars in it.");
    }
    return jars;
  }

  private interface Content {
    InputStream open() throws IOException;
  }
}
