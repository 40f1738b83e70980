package org.envmatrix.redact;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.ResourceLines;
import org.envmatrix.storage.Cache;

/** Removes what is private from a text. Cleaning a text twice gives what cleaning it once does. */
public final class Redaction {
  private static final List<String> COMMON = ResourceLines.of(Redaction.class, "common-names.txt");

  private final List<String> names;
  private final List<String> homes;
  private final List<String> folders;

  /** Takes the names of users and hosts, home folders, and other folders that are private. */
  Redaction(List<String> names, List<String> homes, List<String> folders) {
    this.names =
        longestFirst(
            names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> name.length() > 1 && !COMMON.contains(name)));
    this.homes = longestFirst(homes.stream().filter(h -> h.length() > 3 && !h.equals("/tmp")));
    this.folders = longestFirst(folders.stream().filter(folder -> folder.lastIndexOf('/') > 0));
  }

  /** Knows private text by its form alone, so it gives the same result on every machine. */
  public static Redaction anywhere() {
    return new Redaction(List.of(), List.of(), List.of());
  }

  /** Also knows this machine's names and folders, for text that was made on it. */
  public static Redaction onThisMachine(Map<String, String> env) {
    String host = hostName(env);
    List<String> names = new ArrayList<>(List.of(host, host.replaceFirst("\\..*", "")));
    names.addAll(values("user.name", env, "USER", "USERNAME", "LOGNAME", "SUDO_USER"));
    List<String> homes = values("user.home", env, "HOME", "USERPROFILE");
    homes.addAll(homes.stream().map(Redaction::behindLinks).toList());
    String cache = Cache.locate(env).toAbsolutePath().toString();
    return new Redaction(names, homes, List.of(cache, System.getProperty("user.dir", "")));
  }

  /**
   * For a program's output or a report, where paths are the evidence. A home folder becomes "~",
   * and the address in a URL and this machine's names become "[hidden]". A name that stands as an
   * ordinary word in a sentence stays, so that a user called "not" does not change its meaning.
   */
  public String text(String original) {
    return withoutNames(PrivateText.withoutHomesAndLinks(withoutOwnHomes(original)), false);
  }

  /** For a complaint of the host or its network, which also loses addresses and private paths. */
  public String hostMessage(String original) {
    String text = original;
    for (String folder : folders) {
      text = replacePath(text, folder, "...");
    }
    return withoutNames(PrivateText.withoutAddressesAndPaths(withoutOwnHomes(text)), true);
  }

  private String withoutOwnHomes(String original) {
    String text = original;
    for (String home : homes) {
      text = replacePath(text, home, "~");
    }
    return text;
  }

  private String withoutNames(String original, boolean inSentencesToo) {
    String text = original;
    String lowerCase = names.isEmpty() ? "" : original.toLowerCase(Locale.ROOT);
    for (String name : names) {
      if (lowerCase.contains(name)) {
        String quoted = Pattern.quote(name);
        boolean mayBeWord = !inSentencesToo && name.chars().allMatch(Character::isLetter);
        String notInSentence = mayBeWord ? "(?!(?<= )" + quoted + " )" : "";
        String word = "(?iu)(?<!\\p{L})" + notInSentence + quoted + "(?!\\p{L})";
        text = text.replaceAll(word, PrivateText.HIDDEN);
      }
    }
    return text;
  }

  /** A folder that is the end of a longer path, or the start of a longer name, is another one. */
  private static String replacePath(String text, String folder, String replacement) {
    if (!text.contains(folder)) {
      return text;
    }
    String whole = Pattern.quote(folder) + "(?![\\w-]|\\.\\w)";
    return text.replaceAll("(?<![\\w.~])" + whole, replacement)
        .replaceAll(whole, "/" + PrivateText.HIDDEN);
  }

  private static List<String> longestFirst(Stream<String> texts) {
    return texts.distinct().sorted(Comparator.comparing(String::length).reversed()).toList();
  }

  private static List<String> values(String property, Map<String, String> env, String... keys) {
    List<String> values = new ArrayList<>(List.of(System.getProperty(property, "")));
    Stream.of(keys).forEach(key -> values.add(env.getOrDefault(key, "")));
    values.removeIf(String::isEmpty);
    return values;
  }

  private static String behindLinks(String folder) {
    try {
      return Path.of(folder).toRealPath().toString();
    } catch (IOException | InvalidPathException absent) {
      return folder;
    }
  }

  /** Java's own way to the host's name asks the name service, which can take seconds. */
  private static String hostName(Map<String, String> env) {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      return Objects.toString(env.get("HOSTNAME"), env.getOrDefault("COMPUTERNAME", ""));
    }
  }
}
