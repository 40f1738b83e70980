package org.envmatrix.run.judge.user;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Thrown;
import org.envmatrix.verdict.Verdict;

/** Failures that no axis could change, because the program or its entry lacks something. */
record EntryMistakes(CellRun run, UserCode code, BindingApi binding) {
  private static final Pattern NO_CLASS =
      Pattern.compile("java\\.lang\\.ClassNotFoundException: ([\\w.$]+)");
  private static final Pattern NO_MEMBER =
      Pattern.compile("java\\.lang\\.NoSuchMethodError: (?:'\\S+ )?([\\w.$]+)\\.[\\w$<>]+\\(");
  private static final Pattern NO_PROGRAM =
      Pattern.compile("java\\.io\\.IOException: Cannot run program \"([^\"]*)\"");
  private static final Pattern NO_FILE =
      Pattern.compile(
          "java\\.io\\.FileNotFound|java\\.nio\\.file\\.(NoSuchFile|AccessDenied|FileSystem)Exception"
              + "|.*(CUDA_ERROR_FILE_NOT_FOUND|ORT_NO_SUCHFILE)|.*Exception: .*(?i:file) (not found|does not exist)");

  /** Java answers with null for a resource that is not there, so the first use of it fails. */
  private static final Pattern NO_RESOURCE =
      Pattern.compile(
          "java\\.util\\.MissingResourceException"
              + "|[\\w.$]+: .*(?i:resource\\b.*(not found|does not exist)|(missing|no such|(not|n't) find)( the)? resource)"
              + "|java\\.lang\\.IllegalArgumentException: input == null"
              + "|java\\.lang\\.NullPointerException(: .*(getResource|\"java\\.(io\\.InputStream|net\\.URL)\\.|inStream))");

  private static final Set<String> TAKE_A_STREAM =
      Set.of(
          "java.io.Reader#<init>", "java.io.InputStreamReader#<init>", "java.util.Scanner#<init>");

  private static final Pattern NULL_POINTER = Pattern.compile("java\\.lang\\.NullPointerException");
  private static final Pattern USAGE = Pattern.compile("([\\w.$]+: )?(?i:usage):");
  private static final Pattern GAVE_UP_ON_INPUT =
      Pattern.compile(
          "(?i)^usage\\b|(FileNotFound|NoSuchFile|MissingResource)Exception|No such file or directory\\)"
              + "|\\b(file|resource)\\b.*(not found|does not exist)|(missing|(not|n't) find)( the)? (file|resource)");
  private static final Pattern NO_MODEL = Pattern.compile(".*ORT_(INVALID_PROTOBUF|NO_MODEL)");
  private static final Pattern NO_NETWORK_OR_DISPLAY =
      Pattern.compile(
          "java\\.net\\.(UnknownHost|Connect|NoRouteToHost)Exception|java\\.awt\\.(HeadlessException|AWTError)"
              + "|java\\.net\\.SocketException: Network is unreachable");
  private static final Pattern MISUSED_JUNIT =
      Pattern.compile(
          "org\\.junit\\.(platform\\.commons\\.|runners\\.model\\.InvalidTestClassError)");

  static boolean isJavas(String name) {
    return name.matches("(javax?|jdk|sun|com\\.sun)\\..*");
  }

  Optional<Verdict> behind(Thrown thrown) {
    return named(thrown, NO_CLASS)
        .flatMap(this::absentClass)
        .or(() -> named(thrown, NO_MEMBER).flatMap(owner -> staleClass(owner, thrown)))
        .or(() -> named(thrown, NO_PROGRAM).map(this::absentProgram))
        .or(
            () ->
                error(
                    thrown.cause(NO_FILE),
                    "Add the file to the workload's files. A cell can write only to its working folder."))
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

  /** For an exception that is no link error, and that the binding did not throw. */
  Optional<Verdict> absentInput(Thrown thrown) {
    if (Failures.isLinkError(thrown) || thrown.classes().anyMatch(binding::has)) {
      return Optional.empty();
    }
    return error(
            Optional.of(thrown.summary()).filter(any -> lacksResource(thrown)),
            "Add the resource's folder or jar to the workload's classpath.")
        .or(() -> error(thrown.cause(USAGE), "Check the workload's args."));
  }

  private static boolean lacksResource(Thrown thrown) {
    boolean inAReader =
        thrown.frames().stream()
            .dropWhile(frame -> frame.startsWith("java.util.Objects"))
            .limit(1)
            .anyMatch(TAKE_A_STREAM::contains);
    return thrown.causes().stream().anyMatch(NO_RESOURCE.asPredicate())
        || (inAReader && thrown.rootCause(NULL_POINTER).isPresent());
  }

  /** For a program that gave up with a message. A trace or a usage text goes on indented. */
  Optional<Verdict> inLastWords() {
    return run.transcript()
        .printed()
        .lines()
        .filter(line -> !line.isBlank() && !Character.isWhitespace(line.charAt(0)))
        .reduce((earlier, later) -> later)
        .flatMap(
            last ->
                error(
                    Optional.of(last).filter(GAVE_UP_ON_INPUT.asPredicate()),
                    "Check the workload's args, files and classpath."));
  }

  /** For a main thread that died before the program used CUDA. Empty if the binding took part. */
  Optional<Verdict> beforeCuda(Thrown thrown) {
    return thrown.classes().anyMatch(binding::has)
        ? Optional.empty()
        : Optional.of(
            new Verdict.Errored(
                "The program ended before it used CUDA: " + run.oneLine(thrown.summary()),
                "Read the cell's log, and check the workload's args, env and files."));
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
                .formatted(name.endsWith(".*") ? "the package " + packageName : name),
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
          "The program starts " + program + ", which the cell lacks.",
          "Add it to the workload's files. The library 'shell' brings bash and the core utilities.");
    } else if (code.whyNoNvcc() != null) {
      return new Verdict.Skipped("The program calls nvcc. " + code.whyNoNvcc());
    }
    return program.contains("/")
        ? new Verdict.Errored(
            "The program starts " + program + ", which the cell lacks.",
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
