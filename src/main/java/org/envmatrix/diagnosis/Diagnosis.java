package org.envmatrix.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.binding.release.Habit;
import org.envmatrix.compat.Environment;
import org.envmatrix.compat.check.Checks;
import org.envmatrix.compat.check.Question;
import org.envmatrix.cuda.Version;
import org.envmatrix.diagnosis.text.Messages;
import org.envmatrix.diagnosis.text.PastedText;
import org.envmatrix.diagnosis.text.StatedFacts;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Explanation;
import org.envmatrix.verdict.Fact;
import org.envmatrix.verdict.Finding;

/**
 * What a bug report says, and what it means.
 *
 * @param env only what the text or the overrides give
 * @param causes likeliest first; {@code unknown} alone where the text shows none; empty for
 *     doctor's report of a sound machine
 * @param ofDoctor what a report of doctor's in the text could not find out
 */
public record Diagnosis(
    Environment env, List<Explanation> causes, List<String> ofDoctor, List<Question> open) {
  /** An override replaces what the text says, and the causes follow from it. */
  public static Diagnosis of(String text, Map<Fact, String> overrides) {
    Optional<MachineReport> doctor =
        text.contains(MachineReport.MARK) ? MachineReport.find(text) : Optional.empty();
    var facts = new StatedFacts();
    Messages messages = Messages.ofReport();
    Messages rejoined = Messages.ofReport();
    String unescaped = text.replace("\\n\\tat ", "\n at ");
    PastedText.read(
        doctor.isPresent() ? MachineReport.linesAround(unescaped) : unescaped.lines(),
        messages.andThen(facts),
        rejoined);
    // The name of a native holds its version, even where the line was wrapped.
    rejoined.users().forEach(facts);
    messages.complete(rejoined);

    Environment known =
        doctor.map(MachineReport::environment).orElse(Environment.UNKNOWN).with(overrides);
    Environment stated = messages.addTo(facts.addTo(known));
    List<Finding> findings = messages.findings(flavor(stated));
    Environment env = Checks.withPart(stated, findings);
    Checks checks = Checks.of(env, findings);

    List<Explanation> causes =
        new ArrayList<>(doctor.map(MachineReport::problems).orElse(List.of()));
    // What doctor saw of loading replaces what a message only suggests.
    boolean loadingSeen = causes.stream().anyMatch(one -> one.cause().stopsLoading());
    Set<Cause> seen = causes.stream().map(Explanation::cause).collect(Collectors.toSet());
    boolean added =
        causes.addAll(
            checks.explanations().stream()
                .filter(
                    one ->
                        !seen.contains(one.cause()) && !(loadingSeen && one.cause().stopsLoading()))
                .filter(
                    one -> doctor.isEmpty() || !findings.isEmpty() || !env.usage().jars().isEmpty())
                .toList());
    List<Question> open = new ArrayList<>(added ? checks.questions() : List.of());
    if (causes.isEmpty()
        && (doctor.isEmpty()
            || MachineReport.linesAround(text).anyMatch(l -> l.matches(".*\\p{L}.*")))) {
      String ask = "I cannot tell from this. Please answer the questions.";
      causes.add(
          new Explanation(Cause.UNKNOWN, "The text has no message that is known.", ask).doubted());
      open.addAll(List.of(Question.WHOLE_ERROR, Question.MACHINE));
    }
    open.removeIf(question -> doctor.isPresent() && question == Question.MACHINE);
    return new Diagnosis(
        env, List.copyOf(causes), doctor.map(MachineReport::questions).orElse(List.of()), open);
  }

  /** All that is to be asked. */
  public List<String> questions() {
    return Stream.concat(ofDoctor.stream(), open.stream().map(Question::text)).toList();
  }

  /** A framework's name for the CUDA that it brings. */
  private static String flavor(Environment env) {
    return env.releases().stream()
        .filter(
            release ->
                Habit.FLAVOR_FROM
                    .of(release.binding())
                    .filter(new Version(release.version())::atLeast)
                    .isPresent())
        .map(release -> "cu" + release.toolkits().builtFor().replace(".", ""))
        .findFirst()
        .orElse(Habit.ANY_FLAVOR.of(env.binding()).orElseThrow());
  }
}
