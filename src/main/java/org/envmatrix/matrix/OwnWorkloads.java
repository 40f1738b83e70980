package org.envmatrix.matrix;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.envmatrix.InputException;
import org.envmatrix.IoFailures;
import org.envmatrix.matrix.yaml.MistakeAtLine;

/**
 * The entries of {@code workloads:}. One that stands for several programs is a group: its members
 * are named {@code GROUP.MEMBER}, and wherever the file names the group it means all of them.
 */
final class OwnWorkloads {
  private final Map<String, UserProgram> programs = new LinkedHashMap<>();
  private final Map<String, List<String>> groups = new HashMap<>();

  /** Entries whose project or classes are not in order. */
  private final Map<String, InputException> troubles = new HashMap<>();

  /** Those of them whose members are therefore unknown. */
  private final Map<String, InputException> unknownGroups = new HashMap<>();

  /** A name may be that of a built-in workload, so that a new built-in one breaks no file. */
  OwnWorkloads(Map<String, WorkloadEntry> entries, ProgramFinder finder) {
    entries.forEach(
        (name, entry) -> {
          try {
            add(name, entry, find(entry, finder), entries.keySet());
          } catch (InputException e) {
            troubles.put(name, e);
            programs.put(name, entry.failingWith(e));
            if (entry.isGroup()) {
              unknownGroups.put(name, e);
            }
          }
        });
  }

  /** By their values on the workload axis. */
  Map<String, UserProgram> programs() {
    return programs;
  }

  /** All that the file may write as a workload. */
  List<String> names() {
    return Stream.concat(groups.keySet().stream().sorted(), programs.keySet().stream()).toList();
  }

  /** The values that a name stands for. */
  List<String> members(String name) {
    return groups.getOrDefault(name, List.of(name));
  }

  /** A group that could not be listed cannot be used. */
  void requireListed(String name) {
    unknownGroups.forEach(
        (group, trouble) -> {
          if (name.equals(group) || (name.startsWith(group + ".") && !programs.containsKey(name))) {
            throw trouble;
          }
        });
  }

  /** A project that is not in order stops no other cell. With no other, it stops the command. */
  void requireSomethingToRun(List<Cell> cells) {
    if (!cells.isEmpty() && cells.stream().map(Cell::workload).allMatch(troubles::containsKey)) {
      throw troubles.get(cells.get(0).workload());
    }
  }

  private static Map<String, UserProgram> find(WorkloadEntry entry, ProgramFinder finder) {
    if (entry.project() == null && !entry.isGroup()) {
      return Map.of(ProgramFinder.ITSELF, entry.program());
    }
    try {
      return finder.find(entry);
    } catch (InputException e) {
      throw e instanceof MistakeAtLine ? e : entry.node().error("" + e.getMessage());
    } catch (IOException | UncheckedIOException e) {
      throw entry.node().error(IoFailures.describe(e));
    }
  }

  private void add(
      String name, WorkloadEntry entry, Map<String, UserProgram> found, Set<String> entries) {
    UserProgram only = found.get(ProgramFinder.ITSELF);
    if (only != null) {
      programs.put(name, only);
      return;
    }
    Map<String, UserProgram> members = new LinkedHashMap<>();
    MemberNames.of(found.keySet())
        .forEach((full, brief) -> members.put(name + "." + brief, found.get(full)));
    for (String member : members.keySet()) {
      if (entries.contains(member) || programs.containsKey(member)) {
        throw entry.node().error("two workloads would be named " + member + ". Rename one.");
      }
    }
    programs.putAll(members);
    groups.put(name, List.copyOf(members.keySet()));
  }
}
