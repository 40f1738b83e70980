package org.envmatrix.doctor;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.link.Library;
import org.envmatrix.link.Link;
import org.envmatrix.link.ProgramNatives;
import org.envmatrix.verdict.LoadFinding;

/** Says of each native whether it would load. The optional ones that would not share one note. */
record LoadNotes(ProgramNatives natives) {
  List<String> of(List<Link> links) {
    List<String> notes = new ArrayList<>();
    natives.unread().forEach(damaged -> notes.add(damaged.evidence() + "."));
    List<Link> optional = new ArrayList<>();
    for (Link link : links) {
      if (link.loads()) {
        notes.add(loads(link));
      } else if (natives.isOptional(link.root())) {
        optional.add(link);
      } else {
        notes.add(natives.title(link.root()) + " would not load.");
      }
    }
    if (!optional.isEmpty()) {
      notes.add(doNotLoad(optional));
    }
    return notes;
  }

  private String loads(Link link) {
    String cuda =
        link.found().stream()
            .filter(library -> CudaLibrary.of(library.name()).isPresent())
            .map(Library::toString)
            .collect(joining(", "));
    return natives.title(link.root())
        + " would load"
        + (cuda.isEmpty() ? "" : " with " + cuda)
        + (link.unseen().isEmpty() ? "" : ", given " + String.join(", ", link.unseen()))
        + ".";
  }

  private static String doNotLoad(List<Link> optional) {
    String lacking =
        optional.stream()
            .flatMap(link -> link.findings().stream())
            .filter(LoadFinding.MissingLibrary.class::isInstance)
            .flatMap(missing -> missing.lacking().stream())
            .distinct()
            .collect(joining(", "));
    return optional.stream().map(link -> link.root().name()).collect(joining(", "))
        + (optional.size() == 1 ? " is" : " are")
        + " optional, and would not load"
        + (lacking.isEmpty() ? "." : " without " + lacking + ".");
  }
}
