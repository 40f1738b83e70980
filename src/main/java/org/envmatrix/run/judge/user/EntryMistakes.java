package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.run.judge.evidence.Answer;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.verdict.Verdict;

/**
 * Failures that no axis could change, because the program or its entry lacks something. They are
 * known by the class of the exception, or by an error's code.
 */
record EntryMistakes(CellRun run, UserCode code, BindingApi binding) {
  private static final Pattern NO_CLASS =
      Pattern.compile("java\\.lang\\.ClassNotFoundException: ([\\w.$]+)");
  private static final Pattern NO_MEMBER =
      Pattern.compile("java\\.lang\\.NoSuchMethodError: (?:'\\S+ )?([\\w.$]+)\\.[\\w$<>]+\\(");
  private static final Pattern NO_PROGRAM =
      Pattern.compile("java\\.io\\.IOException: Cannot run program \"([^\"]*)\"");
  private static final Pattern NO_FILE =
      Pattern.compile(
          "java\\.io\\.FileNotFound|java\\.nio\\.file\\.(NoSuchFile|AccessDenied|FileSystem)Exception|.*ORT_NO_SUCHFILE");
  private static final Pattern NO_RESOURCE =
      Pattern.compile("java\\.util\\.MissingResourceException");
  private static final Pattern NO_MODEL = Pattern.compile(".*ORT_(INVALID_PROTOBUF|NO_MODEL)");
  private static final Pattern NO_NETWORK_OR_DISPLAY =
      Pattern.compile(
          "java\\.net\\.(UnknownHost|Connect|NoRouteToHost)Exception|java\\.awt\\.(HeadlessException|AWTError)"
              + "|java\\.net\\.SocketException: Network is unreachable");
  private static final Pattern MISUSED_JUNIT =
      Pattern.compile(
          "org\\.junit\\.(platform\\.commons\\.|runners\\.model\\.InvalidTestClassError)");

  private static final int FILE_NOT_FOUND = 301;
  private static final String ADD_THE_FILE =
      "Add the file to the workload's files. A cell can write only to its working folder.";

  static boolean isJavas(String name) {
    return name.matches("(javax?|jdk|sun|com\\.sun)\\..*");
  }

  Optional<Verdict> behind(Thrown thrown) {
    return named(thrown, NO_CLASS)
        .flatMap(this::absentClass)
        .or(() -> named(thrown, NO_MEMBER).flatMap(owner -> staleClass(owner, thrown)))
        .or(() -> named(thrown, NO_PROGRAM).map(this::absentProgram))
        .or(() -> error(thrown.cause(NO_FILE), ADD_THE_FILE))
        .or(
            () ->
                error(
                    thrown.cause(NO_RESOURCE),
                    "Add the resource's folder or jar to the workload's classpath."))
        .or(
            () ->
                error(
                    thrown.cause(NO_MODEL),
                    "Check that the file is a whole model, and not a pointer of Git LFS."))
        .or(() -> error(thrown.rootCause(MISUSED_JUNIT), "Correct the test, or JUnit's jars."))
        .or(
            () ->
                error(
                    thrown.cause(NO_NETWORK_OR_DISPLAY), "A cell has no network and no display."));
  }

  Optional<Verdict> behind(List<Answer> errors) {
    return error(
        errors.stream().filter(error -> error.is(FILE_NOT_FOUND)).findFirst().map(Answer::quote),
        ADD_THE_FILE);
  }

  /** Empty for a class that another release of the binding or of Java may have. */
  Optional<Verdict> absentClass(String name) {
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    Optional<String> library = binding.leftOutLibrary(name);
    if (library.isPresent()) {
      return Optional.of(unlisted("The program uses " + packageName + ".", library.get()));
    } else if (name.startsWith("java.") || name.startsWith("jdk.") || binding.owns(name)) {
      return Optional.empty();
    }
    return Optional.of(
        new Verdict.Errored(
            "The program needs %s, which its class path lacks."
                .formatted(
                    name.endsWith(".*") ? "the package " + run.name(packageName) : run.name(name)),
            "Add its jar to the workload's classpath, or its files to source."));
  }

  Verdict unlisted(String trouble, String library) {
    String name = library.toLowerCase(Locale.ROOT).replaceFirst("(lt|mg|-builtins|_.*)$", "");
    return new Verdict.Errored(
        trouble,
        "Add %s to the libraries of the workload %s.".formatted(name, run.cell().workload()));
  }

  private Optional<Verdict> staleClass(String owner, Thrown thrown) {
    return isJavas(owner) || binding.owns(owner)
        ? Optional.empty()
        : error(
            thrown.cause(NO_MEMBER),
            "Build the program again, and check the releases on its class path.");
  }

  private Verdict absentProgram(String program) {
    if (!program.matches("(.*/)?nvcc")) {
      return new Verdict.Errored(
          "The program starts " + run.name(program) + ", which the cell lacks.",
          "Add it to the workload's files. The library 'shell' brings bash and the core utilities.");
    } else if (code.whyNoNvcc() != null) {
      return new Verdict.Skipped("The program calls nvcc. " + code.whyNoNvcc());
    }
    return program.contains("/")
        ? new Verdict.Errored(
            "The program starts " + run.name(program) + ", which the cell lacks.",
            "Start it as nvcc, without a folder: the library nvcc puts it on PATH.")
        : unlisted("The program calls nvcc.", "nvcc");
  }

  private static Optional<String> named(Thrown thrown, Pattern pattern) {
    return thrown.cause(pattern).map(pattern::matcher).filter(Matcher::find).map(m -> m.group(1));
  }

  private Optional<Verdict> error(Optional<String> cause, String remedy) {
    return cause.map(
        text -> new Verdict.Errored("The program ended with " + run.oneLine(text), remedy));
  }
}
