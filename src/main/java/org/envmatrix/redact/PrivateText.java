package org.envmatrix.redact;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.ResourceLines;

/** The forms that private text takes. */
final class PrivateText {
  static final String HIDDEN = "[hidden]";

  private static final int MOST_HOSTS = 20;

  private PrivateText() {}

  /** Compiled only when a text needs them, which in most runs none does. */
  private static final class Forms {
    static final Pattern LINK =
        Pattern.compile(
            "(?<=\\w://)(?!\\[hidden])(?:[^\\s\"<>]{0,999}@)?([\\w.-]*)"
                + "(?:[^\\s\"<>]*[^\\s\"<>'`).,;:])?");

    static final Pattern PUBLIC =
        Pattern.compile(
            String.join("|", ResourceLines.of(PrivateText.class, "public-addresses.txt")));

    static final Pattern FRAME = Pattern.compile("\\s*at [\\w.$/@<>-]+\\([\\w .$:-]*\\)\\s*");

    private static final String NAME = "(?!\\[hidden])[^/\\\\\\s:;,'\"`)]+";

    /** Names on Windows and macOS can hold spaces, which shows where the path goes on. */
    private static final String SPACED_NAME =
        "(?:[\\p{L}\\d ._~'-]{1,64}(?<! )(?=[/\\\\])|" + NAME + ")";

    static final Pattern HOME =
        Pattern.compile(
            String.join(
                "|",
                "(?<![\\w.~\\]-])/(?:var/|export/)?home/" + NAME,
                "(?<![\\w.~\\]-])/root(?![\\w-])",
                "(?<![\\w.~\\]-])(?:/mnt/\\w|/cygdrive/\\w|/\\w)?/Users/" + SPACED_NAME,
                "\\b[A-Za-z]:[/\\\\]+(?i:Users|Documents and Settings)[/\\\\]+" + SPACED_NAME));

    /** The name in a path such as /nfs/home/NAME. */
    static final Pattern DEEPER_HOME =
        Pattern.compile("(?<=/home/)" + NAME + "|(?<=[/\\\\]Users[/\\\\])" + SPACED_NAME);

    static final Pattern PATH =
        Pattern.compile(
            "(?<![\\w.~/\\]:-])/(?!(?:cell|usr|etc|dev|proc|sys|lib|lib64|bin|sbin|var/run)\\b"
                + "|run/(?!user|media))[^\\s:;,'\"`()]+/");

    static final Pattern ADDRESS =
        Pattern.compile(
            String.join(
                "|",
                // user@host
                "(?<![\\w.-])[\\w.-]++@(?!sha256)[\\w.-]*\\w",
                // IPv4, alone or as Java prints it after a name; a version has no port or slash
                "(?<![\\w.-])[\\w.-]*+/(?:\\d{1,3}\\.){3}\\d{1,3}(?![\\w/]|\\.\\w)(?::\\d+)?",
                "(?<![\\w.=-]|(?i:cudnn|version) )(?:\\d{1,3}\\.){3}\\d{1,3}(?![\\w-]|\\.\\w)(?::\\d+)?",
                // IPv6
                "\\[[0-9a-fA-F]{0,4}:[0-9a-fA-F:.]+](?::\\d+)?",
                // host:port, which a file and its line are not
                "(?<![\\w.:-])[A-Za-z][\\w.-]*+"
                    + "(?<!\\.(?:java|kt|scala|groovy|ya?ml|lock|json|xml|cu|cc|cpp|h)|sha256)"
                    + ":\\d{2,5}(?![\\w-]|\\.\\w)",
                // a name in a domain
                "(?<![\\w./-])[\\w.-]{1,200}\\.(?:com|net|org|edu|gov|io|dev|cloud|local|internal"
                    + "|corp|lan|test|example|invalid|(?!so|gz|xz|md|sh|cu|py)[a-z]{2})"
                    + "(?![\\w-]|\\.\\w)",
                // a name that could not be resolved
                "(?<=UnknownHostException: |resolve host: |resolve hostname |Unknown host |lookup )"
                    + "[\\w.-]*\\w(?<!error)",
                "(?<![\\w.-])[\\w.-]++(?=(?:/<unresolved>|: Name or service|: Temporary failure))"));
  }

  static String withoutHomesAndLinks(String original) {
    return withoutHomes(withoutLinks(original, false));
  }

  /** Of a path outside the system's folders, only the file's name stays. */
  static String withoutAddressesAndPaths(String original) {
    return outsideStackFrames(
        withoutHomes(withoutLinks(original, true)),
        line ->
            Forms.ADDRESS
                .matcher(Forms.PATH.matcher(line).replaceAll(".../"))
                .replaceAll(found -> isPublic(found.group()) ? "$0" : HIDDEN));
  }

  private static String withoutHomes(String text) {
    if (Stream.of("/home/", "sers", "SERS", "/root", "Settings").noneMatch(text::contains)) {
      return text;
    }
    return Forms.DEEPER_HOME.matcher(Forms.HOME.matcher(text).replaceAll("~")).replaceAll(HIDDEN);
  }

  /**
   * The whole address goes, as a path can hold a token. So does its host, where it recurs as a name
   * of its own. One without a dot may be any word, so it recurs only in the host's own complaints.
   */
  private static String withoutLinks(String original, boolean bareHostsToo) {
    if (!original.contains("://")) {
      return original;
    }
    Set<String> hosts = new LinkedHashSet<>();
    String text =
        Forms.LINK
            .matcher(original)
            .replaceAll(
                link -> {
                  if (link.group().isEmpty() || isPublic(link.group())) {
                    return "$0";
                  }
                  hosts.add(link.group(1));
                  return HIDDEN;
                });
    hosts.removeIf(host -> host.length() < 4 || !(bareHostsToo || host.contains(".")));
    if (hosts.isEmpty()) {
      return text;
    }
    String any = hosts.stream().limit(MOST_HOSTS).map(Pattern::quote).collect(joining("|"));
    Pattern recurring = Pattern.compile("(?<![\\w.-])(?:" + any + ")(?![\\w-]|\\.\\w)");
    return outsideStackFrames(text, line -> recurring.matcher(line).replaceAll(HIDDEN));
  }

  /** A frame has no address in it, but much that looks like one. */
  private static String outsideStackFrames(String text, UnaryOperator<String> edit) {
    return Stream.of(text.split("\n", -1))
        .map(line -> Forms.FRAME.matcher(line).matches() ? line : edit.apply(line))
        .collect(joining("\n"));
  }

  private static boolean isPublic(String address) {
    return Forms.PUBLIC.matcher(address).matches();
  }
}
