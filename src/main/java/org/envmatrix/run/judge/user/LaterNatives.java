package org.envmatrix.run.judge.user;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;
import org.envmatrix.Groups;
import org.envmatrix.binding.release.NativeName;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.cuda.Version;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.image.assembly.ImageLinks;
import org.envmatrix.link.Library;
import org.envmatrix.link.Link;
import org.envmatrix.link.Linker;
import org.envmatrix.link.PackedNative;
import org.envmatrix.link.ShippedNative;
import org.envmatrix.project.classes.ProgramUse;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.LeftOutLibrary;
import org.envmatrix.storage.Memo;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.Stage;
import org.envmatrix.verdict.Verdict;

/**
 * Links the natives that a program would have used after the stub stopped it, by reading them. It
 * is for a program that runs as it is.
 */
record LaterNatives(CellRun run, ProgramUse use) {
  /**
   * @param obstacles what keeps one from loading
   * @param doubts sentences on what may or may not stop the program
   */
  record Outlook(List<LoadFinding> obstacles, List<String> doubts) {}

  /** Empty if nothing stands in the way. */
  Optional<Verdict> verdict() {
    if (run.asBuilt().isEmpty()) {
      return Optional.empty();
    }
    Build build = run.build();
    List<?> question =
        List.of(
            "later natives",
            build.image().digest(),
            build.program().jvm().libraryPath(),
            new ImageLinks(build).bindsNow(),
            build.program().call());
    Outlook outlook =
        Uncheck.get(
            () ->
                new Memo(run.cache())
                    .get(question, new TypeReference<Outlook>() {}, this::outlook));
    List<LoadFinding> obstacles =
        outlook.obstacles.stream()
            .filter(finding -> finding.neededBy().stream().noneMatch(run.transcript()::wasOpened))
            .toList();
    return run.explain(obstacles)
        .<Verdict>map(why -> new Verdict.Fail(Stage.LOAD, why))
        .or(
            () ->
                outlook.doubts.stream()
                    .findFirst()
                    .map(
                        doubt ->
                            new Verdict.Skipped(
                                doubt + " Only a GPU can tell whether that stops the program.")));
  }

  private Outlook outlook() throws IOException {
    var image = new ImageLinks(run.build());
    List<ShippedNative> all = image.shipped(run.cache());
    var outlook = new Outlook(new ArrayList<>(), new ArrayList<>());
    for (List<ShippedNative> builds : needs(all)) {
      List<Link> links = builds.stream().map(build -> link(build, all, image)).toList();
      // A build for the CPU is no way out.
      List<Link> forCuda = links.stream().filter(LaterNatives::usesCuda).toList();
      if (!forCuda.isEmpty() && forCuda.stream().noneMatch(link -> obstacles(link).isEmpty())) {
        outlook.obstacles.addAll(obstacles(forCuda.get(0)));
      }
      boolean own =
          builds.stream()
              .anyMatch(
                  build -> !Collections.disjoint(build.classes(), use.natives().ownClasses()));
      List<Link> loading =
          (forCuda.isEmpty() && own ? links : forCuda)
              .stream().filter(link -> obstacles(link).isEmpty()).toList();
      if (loading.stream().allMatch(link -> doubt(link, own, all).isPresent())) {
        loading.forEach(link -> doubt(link, own, all).ifPresent(outlook.doubts::add));
      }
    }
    for (String file : ofAnotherCuda(use.natives().files(), all).toList()) {
      if (use.natives().opened().contains(file)) {
        outlook.obstacles.add(new LoadFinding.MissingLibrary(file, List.of()));
      } else {
        outlook.doubts.add(
            "The code names %s, which CUDA %s lacks.".formatted(file, run.cell().cuda()));
      }
    }
    if (all.stream().noneMatch(ShippedNative::mayRegister)) {
      use.natives().ownClasses().stream()
          .filter(name -> all.stream().noneMatch(one -> one.classes().contains(name)))
          .forEach(
              name ->
                  outlook.doubts.add(
                      "No native among its files implements the native methods of " + name + "."));
    }
    return outlook;
  }

  /** For each native that the code gets to, the builds of which it needs one. */
  private Set<List<ShippedNative>> needs(List<ShippedNative> all) {
    Stream<List<ShippedNative>> byClass =
        Stream.concat(use.natives().classes().stream(), use.outside().stream())
            .map(name -> all.stream().filter(one -> one.classes().contains(name)).toList());
    Stream<List<ShippedNative>> byName =
        all.stream()
            .filter(this::isNamed)
            .map(named -> all.stream().filter(named::isBuildOf).toList());
    return Stream.concat(byClass, byName)
        .filter(builds -> !builds.isEmpty())
        .map(
            builds ->
                builds.stream().anyMatch(this::isNamed)
                    ? builds.stream().filter(this::isNamed).toList()
                    : builds)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private boolean isNamed(ShippedNative one) {
    String path = "/" + one.packed().path();
    return use.natives().paths().stream()
        .map(written -> written.startsWith("/") ? written : "/" + written)
        .anyMatch(written -> path.endsWith(written) || (isLoose(one) && written.endsWith(path)));
  }

  private static boolean isLoose(ShippedNative one) {
    return PackedNative.isNative(one.packed().jar());
  }

  /** It finds the natives of its own folder first. */
  private static Link link(ShippedNative build, List<ShippedNative> all, ImageLinks image) {
    String folder = FilenameUtils.getPath(build.packed().path());
    List<Library> packed =
        all.stream()
            .sorted(
                Comparator.comparing(
                    one -> !FilenameUtils.getPath(one.packed().path()).equals(folder)))
            .map(ShippedNative::library)
            .toList();
    return Linker.link(List.of(build.library()), packed, image).get(0);
  }

  private static boolean usesCuda(Link link) {
    return link.root().usesCuda()
        || !link.root().named().isEmpty()
        || link.found().stream().anyMatch(Library::usesCuda);
  }

  private List<LoadFinding> obstacles(Link link) {
    return lacking(link).filter(finding -> !Link.waitsForACall(finding)).toList();
  }

  /** Without what only the stub lacks, and what we have left out. */
  private Stream<LoadFinding> lacking(Link link) {
    return Link.findings(List.of(link), Library::name).stream()
        .filter(
            finding ->
                !CellRun.isOfTheStub(finding)
                    && LeftOutLibrary.among(run, List.of(finding)).isEmpty());
  }

  /**
   * A binding imports all of CUDA, of which a program calls little, so what it lacks is no sign.
   */
  private Optional<String> doubt(Link link, boolean own, List<ShippedNative> all) {
    String name = link.root().name();
    List<String> wanted =
        Stream.concat(
                lacking(link).flatMap(finding -> finding.lacking().stream()),
                ofAnotherCuda(link.root().named(), all))
            .toList();
    if (!wanted.isEmpty() && NativeName.of(name).isEmpty()) {
      return Optional.of(
          "%s may use %s, which CUDA %s lacks."
              .formatted(name, Explanation.some(wanted, 3), run.cell().cuda()));
    }
    return link.unseen().stream()
        .filter(file -> own && run.build().image().base() == null)
        .filter(file -> CudaLibrary.of(file).isEmpty() && !Library.isOfJava(file))
        .findFirst()
        .map(file -> "%s needs %s, which the cell lacks.".formatted(name, file));
  }

  /**
   * One name for each of these libraries of which neither this CUDA nor the program has any name.
   */
  private Stream<String> ofAnotherCuda(List<String> files, List<ShippedNative> all) {
    String release = new Version(run.cell().cuda()).release();
    List<String> ofToolkit = files.stream().filter(Library::isOfToolkit).toList();
    return Groups.of(ofToolkit, file -> CudaLibrary.of(file).orElseThrow().name()).values().stream()
        .filter(
            names ->
                names.stream()
                    .noneMatch(
                        name ->
                            CudaLibrary.of(name).orElseThrow().mayBelongTo(release)
                                || all.stream().anyMatch(one -> one.answersTo(name))))
        .map(names -> names.get(0));
  }
}
