package org.envmatrix.run.judge.user;

import com.fasterxml.jackson.core.type.TypeReference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.assembly.ImageLinks;
import org.envmatrix.image.plan.AsBuilt;
import org.envmatrix.link.Library;
import org.envmatrix.link.Link;
import org.envmatrix.link.Linker;
import org.envmatrix.link.PackedNative;
import org.envmatrix.link.Shadow;
import org.envmatrix.link.ShippedNative;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.LeftOutLibrary;
import org.envmatrix.storage.Memo;
import org.envmatrix.verdict.Finding;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/** What the natives of a program that runs as it is show, beyond what it got to load. */
record OwnNatives(CellRun run) {
  /**
   * For a process that never called CUDA: it has loaded a build for the CPU in the place of one for
   * the GPU.
   */
  Optional<Verdict> shadowed() {

    List<PackedNative> natives = all().stream().map(ShippedNative::packed).toList();
    return Shadow.among(natives)
        .filter(
            shadow ->
                natives.stream()
                    .anyMatch(one -> one.jar().equals(shadow.jar()) && wasOpened(one.name())))
        .map(shadow -> run.failure(Stage.LOAD, finding(shadow)));
  }

  private Finding finding(Shadow shadow) {
    return run.asBuilt()
        .flatMap(program -> program.supplierOf(one -> one.jar().equals(shadow.jar())))
        .map(AsBuilt.Supplier::declared)
        .map(jar -> shadow.finding(jar.group() + ":" + jar.artifact(), jar.via(), jar.exclusion()))
        .orElseGet(() -> shadow.finding("", "", ""));
  }

  /**
   * For a program that the stub has stopped: a native that it would use later, and that cannot
   * load.
   */
  Optional<Verdict> unreached(ProgramUse use) {
    if (run.asBuilt().isEmpty()) {
      return Optional.empty();
    }
    Set<String> classes = new TreeSet<>(use.natives().classes());
    classes.addAll(use.outside());
    Set<String> files = new TreeSet<>(use.natives().files());
    Build build = run.build();
    List<?> question =
        List.of(
            "unreached",
            build.image().digest(),
            build.program().jvm().libraryPath(),
            classes,
            files);
    List<LoadFinding> findings =
        Uncheck.get(
            () ->
                new Memo(run.cache())
                    .get(
                        question,
                        new TypeReference<List<LoadFinding>>() {},
                        () -> link(classes, files)));
    return run.explain(
            findings.stream()
                .filter(finding -> finding.neededBy().stream().noneMatch(this::wasOpened))
                .toList())
        .map(why -> new Verdict.Fail(Stage.LOAD, why));
  }

  /** Of several builds of one native, the program needs only one. */
  private List<LoadFinding> link(Set<String> classes, Set<String> files) {
    List<ShippedNative> all = all();
    Set<List<ShippedNative>> needs = new LinkedHashSet<>();
    classes.forEach(
        name -> needs.add(all.stream().filter(one -> one.classes().contains(name)).toList()));
    for (ShippedNative named : all) {
      if (files.stream().anyMatch(named::answersTo)) {
        needs.add(
            all.stream()
                .filter(
                    one ->
                        one.exports().equals(named.exports())
                            || one.answersTo(named.packed().name()))
                .toList());
      }
    }
    var image = new ImageLinks(run.build());
    List<Library> packed = all.stream().map(ShippedNative::library).toList();
    List<LoadFinding> findings = new ArrayList<>();
    for (List<ShippedNative> builds : needs) {
      List<Link> links =
          Linker.link(builds.stream().map(ShippedNative::library).toList(), packed, image);
      if (!links.isEmpty() && links.stream().allMatch(link -> !obstacles(link).isEmpty())) {
        findings.addAll(obstacles(links.get(0)));
      }
    }
    return findings;
  }

  /** Without what only a call would miss, what only the stub lacks, and what we have left out. */
  private List<LoadFinding> obstacles(Link link) {
    return Link.findings(List.of(link), Library::name).stream()
        .filter(finding -> !Link.waitsForACall(finding) && !CellRun.isOfTheStub(finding))
        .filter(finding -> LeftOutLibrary.among(run, List.of(finding)).isEmpty())
        .toList();
  }

  private boolean wasOpened(String file) {
    return run.transcript().wasOpened(file);
  }

  private List<ShippedNative> all() {
    return Uncheck.get(() -> new ImageLinks(run.build()).shipped(run.cache()));
  }
}
