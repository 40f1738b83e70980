package org.envmatrix.compat.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.envmatrix.compat.Advice;
import org.envmatrix.compat.Conflict;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Problem;
import org.envmatrix.compat.Remedies;
import org.envmatrix.compat.Remedy;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/**
 * What the symptoms and the facts come to.
 *
 * @param problems the surest first, and of equally sure ones, the one that a program meets first
 */
public record Checks(List<Problem> problems, List<Question> questions) {
  /** A wrong version that the facts show also explains the libraries that they say nothing of. */
  private static final Comparator<Suspects> ORDER =
      Comparator.comparing((Suspects one) -> one.first().confidence())
          .thenComparing(
              one -> one.leavesLibraryOpen() ? Cause.LIBRARY_VERSION_MISMATCH : one.first().cause())
          .thenComparing(Suspects::leavesLibraryOpen)
          .thenComparing(one -> one.first().cause());

  /** Their remedies put CUDA in order, which is of no use on a machine that cannot run it. */
  private static final Set<Cause> NEED_A_GPU =
      EnumSet.of(Cause.LIBRARY_NOT_ON_PATH, Cause.LIBRARY_VERSION_MISMATCH, Cause.NO_DEVICE);

  /**
   * Hunches count only where nothing is surer.
   *
   * @param known problems whose message alone tells the cause and the cure
   */
  public static Checks of(Environment given, List<Symptom> symptoms, List<Problem> known) {
    Environment env = withPart(given, symptoms);
    List<Suspects> all = new ArrayList<>();
    var jars = new JarVersions(env, symptoms);
    var natives = new NativesCheck(env, symptoms, jars);
    var classes = new ClassCheck(env, symptoms, jars);

    for (Problem problem : known) {
      Remedy remedy =
          env.lacksNvidia() && NEED_A_GPU.contains(problem.cause())
              ? Remedies.withoutNvidia(env)
              : Remedies.step(env, problem.remedy());
      all.add(
          new Suspects(
              List.of(
                  new Problem(problem.cause(), problem.confidence(), problem.evidence(), remedy)),
              List.of()));
    }
    for (Symptom symptom : symptoms) {
      explain(env, symptom, natives, classes)
          .map(one -> isDoneWithout(symptom, symptoms) ? one.doubted() : one)
          .ifPresent(all::add);
    }
    if (all.stream().noneMatch(one -> isSure(one) && one.first().cause().stopsLoading())) {
      UnnamedLibraryCheck.unexplained(env, symptoms)
          .or(natives::noNativesJar)
          .ifPresent(one -> all.add(0, one));
    }
    if (env.installation() == null && all.stream().noneMatch(Checks::isSure)) {
      jars.mixed().ifPresent(one -> all.add(0, one));
      all.addAll(0, byFacts(env));
    }
    if (all.stream().anyMatch(Checks::isSure)) {
      all.removeIf(one -> !isSure(one));
      all.sort(ORDER);
    } else {
      // Any failure can end in an exception of the program's own, so that hunch comes last.
      all.sort(
          Comparator.comparing(
              one -> one.problems().size() == 1 && one.first().cause() == Cause.NOT_ENVIRONMENT));
    }
    return summary(env, all);
  }

  /** For one symptom that was seen at first hand. */
  public static List<Problem> of(Environment env, Symptom symptom) {
    return of(env, List.of(symptom), List.of()).problems();
  }

  /** What the facts alone hold against a program, whether or not it has been tried. */
  public static List<Problem> obstacles(Environment env, Set<Fact> about) {
    Confidence confidence = env.isObserved() ? Confidence.PROVEN : Confidence.LIKELY;
    return Advice.conflicts(env).stream()
        .filter(conflict -> conflict.stops() && about.contains(conflict.fact()))
        .map(c -> new Problem(c.cause(), confidence, c.sentence(), Remedies.orGiveUp(env)))
        .toList();
  }

  /** The native that failed tells which optional library the program uses. */
  public static Environment withPart(Environment env, List<Symptom> symptoms) {
    return symptoms.stream()
        .flatMap(symptom -> symptom.ownNative().stream())
        .filter(name -> name.binding().equals(env.binding()) && !name.isCore())
        .findFirst()
        .map(name -> env.stated(Fact.PART, name.part()))
        .orElse(env);
  }

  private static Optional<Suspects> explain(
      Environment env, Symptom symptom, NativesCheck natives, ClassCheck classes) {
    var load = new LoadChecks(env, symptom);
    var device = new DeviceChecks(env, symptom);
    var kernel = new KernelChecks(env, symptom, device);
    return switch (symptom.kind()) {
      case LIBRARY_NOT_FOUND -> LibraryCheck.notFound(env, symptom);
      case IMPORT_NOT_FOUND -> new UnnamedLibraryCheck(env, symptom).importNotFound();
      case FUNCTION_NOT_FOUND -> Optional.of(load.function());
      case VERSION_NOT_FOUND -> Optional.of(load.symbolVersion());
      case WRONG_BITS -> Optional.of(load.bits());
      case CLASS_TOO_NEW -> Optional.of(load.java());
      case NATIVE_NOT_IN_JARS -> natives.nativeAbsent(symptom);
      case ARTIFACT_NOT_FOUND -> Optional.of(ArtifactCheck.of(env, symptom));
      case CLASS_NOT_FOUND, MEMBER_NOT_FOUND -> Optional.of(classes.check(symptom));
      case DRIVER_INSUFFICIENT -> Optional.of(device.insufficientDriver());
      case DRIVER_TOO_OLD -> Optional.of(device.oldDriver());
      case DRIVER_ABSENT -> Optional.of(device.noDriver());
      case DRIVER_MISMATCH -> Optional.of(device.mixedDriver());
      case NO_DEVICE -> Optional.of(device.noDevice());
      case NO_KERNEL, UNKNOWN_ARCHITECTURE -> Optional.of(kernel.architecture());
      case INVALID_PTX -> Optional.of(kernel.invalidPtx());
      case PTX_TOO_NEW -> Optional.of(kernel.newPtx());
      case LIBRARY_NOT_STARTED, LIBRARY_CALL_FAILED -> Optional.of(kernel.libraryStatus());
      case CUDNN_9_FAILED -> Optional.of(kernel.cudnn9Status());
      case CPU_BUILD -> Optional.of(CpuBuildCheck.of(env, symptom));
      case NOT_ON_JAVA_PATH, NOT_LOADED, DONE_WITHOUT, CLASS_PATH, JAR -> Optional.empty();
    };
  }

  private static boolean isDoneWithout(Symptom symptom, List<Symptom> symptoms) {
    return symptoms.stream()
        .anyMatch(
            other ->
                other.kind() == Symptom.Kind.DONE_WITHOUT
                    && symptom.subject().contains(other.subject()));
  }

  private static List<Suspects> byFacts(Environment env) {
    List<Problem> problems = new ArrayList<>();
    if (env.is(Fact.BITS, "32") && env.has(Fact.CUDA) && !env.isBelow(Fact.CUDA, "7")) {
      String evidence =
          "The program is 32-bit, and CUDA %s has libraries such as cuBLAS for 64 bits only."
              .formatted(env.facts().get(Fact.CUDA));
      problems.add(
          new Problem(
              Cause.BITNESS_MISMATCH, Confidence.LIKELY, evidence, LoadChecks.use64Bits(env)));
    } else if (env.lacksNvidia()) {
      problems.add(
          new Problem(
              Cause.NO_DEVICE,
              Confidence.GUESS,
              "The machine has no GPU that CUDA can use.",
              Remedies.withoutNvidia(env)));
    } else {
      for (Conflict conflict : Advice.conflicts(env)) {
        Confidence confidence = conflict.stops() ? Confidence.LIKELY : Confidence.GUESS;
        if (conflict.stops() || conflict.fact() == Fact.GPU) {
          problems.add(
              new Problem(
                  conflict.cause(), confidence, conflict.sentence(), Remedies.orGiveUp(env)));
        }
      }
    }
    return problems.stream()
        .map(p -> new Suspects(List.of(p), List.of(Question.WHOLE_ERROR)))
        .toList();
  }

  /** Each cause is given once for each remedy. */
  private static Checks summary(Environment env, List<Suspects> all) {
    Map<String, Problem> problems = new LinkedHashMap<>();
    Set<Question> questions = EnumSet.noneOf(Question.class);
    for (Suspects one : all) {
      boolean repeated = problems.values().stream().anyMatch(p -> p.cause() == one.first().cause());
      if (!repeated) {
        one.problems().forEach(p -> problems.putIfAbsent(p.cause() + p.remedy(), p));
        questions.addAll(one.questions());
      }
    }
    if (all.stream().noneMatch(Checks::isSure)) {
      questions.add(Question.WHOLE_ERROR);
    }
    questions.removeIf(question -> !question.isOpen(env));
    return new Checks(List.copyOf(problems.values()), List.copyOf(questions));
  }

  private static boolean isSure(Suspects one) {
    return one.first().confidence() != Confidence.GUESS;
  }
}
