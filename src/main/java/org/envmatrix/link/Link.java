package org.envmatrix.link;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.envmatrix.binary.Platform;
import org.envmatrix.verdict.LoadFinding;

/**
 * What comes of loading one native.
 *
 * @param found the libraries that are loaded with it
 * @param unseen those that count as present though they could not be looked at
 * @param findings they do not say yet who needs what they lack
 */
public record Link(
    Library root, List<Library> found, Set<String> unseen, Set<LoadFinding> findings) {
  Link(Library root) {
    this(root, new ArrayList<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
  }

  public boolean loads() {
    return findings.stream().allMatch(Link::waitsForACall);
  }

  /**
   * Each finding once, with all the natives that meet it. What stops a load comes first.
   *
   * @param naming what a native is called
   */
  public static List<LoadFinding> findings(List<Link> links, Function<Library, String> naming) {
    Map<LoadFinding, Set<String>> users = new LinkedHashMap<>();
    for (Link link : links) {
      for (LoadFinding finding : link.findings) {
        users
            .computeIfAbsent(finding, unused -> new LinkedHashSet<>())
            .add(naming.apply(link.root));
      }
    }
    return users.entrySet().stream()
        .map(finding -> finding.getKey().withNeededBy(List.copyOf(finding.getValue())))
        .sorted(Comparator.comparing(Link::waitsForACall))
        .toList();
  }

  static LoadFinding otherPlatform(String file, Platform real, Platform wanted) {
    return new LoadFinding.OtherPlatform(
        file, real.toString(), wanted.toString(), real.bits() != wanted.bits(), List.of(), "");
  }

  /** Whether the native loads all the same. */
  public static boolean waitsForACall(LoadFinding finding) {
    return finding instanceof LoadFinding.MissingFunctions functions && functions.whenCalled();
  }
}
