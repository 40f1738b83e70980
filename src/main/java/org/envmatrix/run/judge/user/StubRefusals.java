package org.envmatrix.run.judge.user;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile.Reference;
import org.envmatrix.image.plan.UserCode;
import org.envmatrix.project.classes.ClassPath;
import org.envmatrix.project.classes.Reach;
import org.envmatrix.run.judge.evidence.CellFiles;
import org.envmatrix.run.judge.evidence.CellRun;
import org.envmatrix.run.judge.evidence.Thrown;

/**
 * Tells whether the missing GPU can be why a thread or a test stopped. Many bindings return an
 * error code, and the exception is then the program's own. So what counts is whether a call had
 * been refused by then, and whether the code that stopped makes such calls, or reads what one left
 * behind.
 */
final class StubRefusals {
  private static final Pattern AROUND_A_TEST =
      Pattern.compile("org\\.junit\\..*(Before|After|Rule|Parameters).*");

  private static final Pattern FAILED_INITIALISER =
      Pattern.compile("java\\.lang\\.(NoClassDefFound|ExceptionInInitializer)Error");

  private final UserCode code;
  private final CudaContact contact;
  private final BindingApi binding;
  private final ClassPath own;

  StubRefusals(CellRun run, UserCode code, CudaContact contact, BindingApi binding) {
    this.code = code;
    this.contact = contact;
    this.binding = binding;
    own = new CellFiles(run.build()).ownClasses();
  }

  /**
   * @param test as CLASS#METHOD, or empty for a thread
   */
  boolean mayExplain(Thrown thrown, String test) {
    if (!contact.wasRefusedBefore(thrown.position())) {
      return false;
    }
    List<String> inBinding =
        thrown.frames().stream().filter(frame -> binding.has(owner(frame))).toList();
    if (!inBinding.isEmpty() && CudaContact.COMPILER.matcher(owner(inBinding.get(0))).find()) {
      return false;
    } else if (inBinding.stream()
        .anyMatch(frame -> binding.mayCallNative(owner(frame), name(frame)))) {
      return true;
    }
    try (own) {
      var stopped = new Reach(own, thrown.cause(FAILED_INITIALISER).isPresent());
      Stream.concat(thrown.frames().stream(), Stream.of(test))
          .filter(frame -> !frame.isEmpty() && !inBinding.contains(frame))
          .forEach(frame -> stopped.from(owner(frame), method -> names(frame, method.name())));
      return mayNeedDevice(stopped, test)
          || stopped.fields().stream().anyMatch(field -> mayHoldRefusal(field, test));
    }
  }

  /** Whether its class's initialiser or the test's set-up both calls CUDA and touches the field. */
  private boolean mayHoldRefusal(Reference field, String test) {
    var before = new Reach(own).from(field.owner(), method -> false);
    for (String type = owner(test); !type.isEmpty(); type = type.replaceFirst("\\$?[^$]*$", "")) {
      before.from(
          type,
          method ->
              method.name().matches("<init>|setUp|tearDown")
                  || method.annotations().stream().anyMatch(AROUND_A_TEST.asMatchPredicate()));
    }
    return !field.member().equals("$assertionsDisabled")
        && before.fields().stream().anyMatch(other -> other.member().equals(field.member()))
        && mayNeedDevice(before, test);
  }

  /** In a test, a library such as a JSON parser has reflection and natives for ends of its own. */
  private boolean mayNeedDevice(Reach reach, String test) {
    return reach.outside().stream().anyMatch(this::mayNeedDevice)
        || reach.opaqueClasses().stream()
            .anyMatch(type -> test.isEmpty() || own.isOwn(type, owner(test)));
  }

  /** Whether a test that never came to an end may have waited for a GPU. */
  boolean mayHold(String test) {
    return mayExplain(Thrown.saying(""), test);
  }

  private boolean mayNeedDevice(Reference call) {
    String method = call.owner() + "#" + call.member().replaceFirst("\\(.*", "");
    return binding.has(call.owner())
        && !CudaContact.COMPILER.matcher(call.owner()).find()
        && !code.switches().contains(method)
        && (call.member().isEmpty() || binding.mayCallNative(call.owner(), name(method)));
  }

  private static String owner(String method) {
    return method.replaceFirst("(?s)#.*", "");
  }

  private static String name(String method) {
    return method.substring(method.indexOf('#') + 1);
  }

  /** A test's name may go on with its parameters, and in Kotlin a method's has spaces. */
  private static boolean names(String frameOrTest, String method) {
    String name = name(frameOrTest);
    return name.startsWith(method) && name.substring(method.length()).matches("(?s)([ \\[(].*)?");
  }
}
