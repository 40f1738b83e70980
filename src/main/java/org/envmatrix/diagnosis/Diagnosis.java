package org.envmatrix.diagnosis;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.Fact;
import org.envmatrix.compat.Problem;
import org.envmatrix.compat.Remedy;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.compat.check.Question;
import org.envmatrix.compat.check.Symptom;
import org.envmatrix.cuda.Version;
import org.envmatrix.diagnosis.text.Messages;
import org.envmatrix.diagnosis.text.PastedText;
import org.envmatrix.diagnosis.text.StatedFacts;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/**
 * What a bug report says, and what it means.
 *
 * @param env only what the text or the overrides give
 * @param causes likeliest first; {@code unknown} alone where the text shows none; empty for
 *     doctor's report of a sound machine
 */
public record Diagnosis(
    Environment env, List<Symptom> symptoms, List<Problem> causes, List<String> questions) {

  /** An override replaces what the text says, and the causes follow from it. */
  public static Diagnosis of(String text, Map<Fact, String> overrides) {
    Optional<MachineReport> doctor =
        text.contains(MachineReport.MARK) ? MachineReport.find(text) : Optional.empty();
    Environment env = doctor.map(MachineReport::environment).orElse(Environment.UNKNOWN);
    for (var override : overrides.entrySet()) {
      env = env.stated(override.getKey(), override.getValue());
    }
    var facts = new StatedFacts();
    Messages whole = Messages.ofReport();
    Messages rejoined = Messages.ofReport();
    String unescaped = text.replace("\\n\\tat ", "\n at ");
    PastedText.read(
        doctor.isPresent() ? MachineReport.linesAround(unescaped) : unescaped.lines(),
        whole.andThen(facts),
        rejoined);
    Messages.Found unwrapped = rejoined.found();
    Messages.Found found = merged(whole.found(), unwrapped);
    // The name of a native holds its version, even where the line was wrapped.
    unwrapped.symptoms().forEach(symptom -> facts.accept(symptom.user()));
    env = Checks.withPart(facts.addTo(env), found.symptoms());

    String flavor = flavor(env);
    Checks checks =
        Checks.of(
            env,
            found.symptoms(),
            found.problems().stream()
                .map(p -> p.edited(s -> s.replace("{flavor}", flavor)))
                .toList());
    List<Problem> causes = new ArrayList<>(doctor.map(MachineReport::problems).orElse(List.of()));
    List<String> questions =
        new ArrayList<>(doctor.map(MachineReport::questions).orElse(List.of()));
    // What doctor saw of loading replaces what a message only suggests.
    boolean loadingSeen = causes.stream().anyMatch(problem -> problem.cause().stopsLoading());
    Set<Cause> seen = causes.stream().map(Problem::cause).collect(Collectors.toSet());
    boolean added =
        causes.addAll(
            checks.problems().stream()
                .filter(
                    p -> !seen.contains(p.cause()) && !(loadingSeen && p.cause().stopsLoading()))
                .filter(
                    p ->
                        doctor.isEmpty()
                            || !found.symptoms().isEmpty()
                            || !found.problems().isEmpty())
                .toList());
    if (causes.isEmpty()
        && (doctor.isEmpty()
            || MachineReport.linesAround(text).anyMatch(l -> l.matches(".*\\p{L}.*")))) {
      Remedy ask = Remedy.step("I cannot tell from this. Please answer the questions.");
      causes.add(
          new Problem(
              Cause.UNKNOWN, Confidence.GUESS, "The text has no message that is known.", ask));
      questions.add(Question.WHOLE_ERROR.text());
      questions.addAll(doctor.isPresent() ? List.of() : List.of(Question.MACHINE.text()));
    } else if (added) {
      checks.questions().stream()
          .filter(question -> doctor.isEmpty() || question != Question.MACHINE)
          .forEach(question -> questions.add(question.text()));
    }
    return new Diagnosis(env, found.symptoms(), List.copyOf(causes), List.copyOf(questions));
  }

  /** Joining lines can also make up names, so it counts only for what the whole lines lack. */
  private static Messages.Found merged(Messages.Found whole, Messages.Found rejoined) {
    Set<Object> had = new HashSet<>();
    whole.symptoms().forEach(symptom -> had.add(symptom.kind()));
    Set<Symptom.Kind> wrappable =
        EnumSet.range(Symptom.Kind.LIBRARY_NOT_FOUND, Symptom.Kind.CLASS_TOO_NEW);
    boolean bare = whole.problems().isEmpty() && whole.symptoms().isEmpty();
    rejoined.symptoms().stream()
        .filter(symptom -> (bare || wrappable.contains(symptom.kind())) && had.add(symptom.kind()))
        .forEach(whole.symptoms()::add);
    return bare ? new Messages.Found(whole.symptoms(), rejoined.problems()) : whole;
  }

  /** DJL's name for the CUDA of its PyTorch. */
  private static String flavor(Environment env) {
    return env.releases().stream()
        .filter(release -> release.binding().equals("djl"))
        .filter(release -> new Version(release.version()).atLeast("0.22"))
        .map(release -> "cu" + release.toolkits().builtFor().replace(".", ""))
        .findFirst()
        .orElse(
            "cuXYZ (the CUDA of this release's PyTorch, as in cu124; DJL reads it from 0.22 on)");
  }
}
