package org.envmatrix.workload.user;

import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.envmatrix.workload.Report;
import org.jspecify.annotations.Nullable;

/**
 * Reads what glibc's loader writes under {@code LD_DEBUG=files,bindings}. It shows each library
 * that was opened or refused, whoever caught the error. It also shows the first call of each
 * function, because that is when the function is bound.
 */
final class LoaderLog {
  private static final String NOT_FOUND = ": error: symbol lookup error: undefined symbol: ";

  /** The name of a log, up to the id of its process. */
  static final File LOGS = new File(System.getenv("LD_DEBUG_OUTPUT") + ".");

  private final GrowingFile log;
  private final Set<String> called = new HashSet<>();

  /** A native that is bound as it loads leaves no trace of its calls, but Java's calls to it do. */
  private final Map<String, Set<String>> boundEarly = new HashMap<>();

  /** The files whose initialisers are running. */
  private final Set<String> starting = new HashSet<>();

  /** For each name that no look-up has found, the files that were asked and may be CUDA's. */
  private final Map<String, Set<String>> notFound = new LinkedHashMap<>();

  private @Nullable Dlopen load;
  private boolean overflowed;

  LoaderLog() throws IOException {
    File own = new File(LOGS + new File("/proc/self").getCanonicalFile().getName());
    if (!own.exists()) {
      Report.say("trouble", "The loader writes no log to " + own + ".");
    }
    log = new GrowingFile(own);
    own.delete();
    if (System.getenv("LD_BIND_NOW") == null) {
      log.skipToEnd();
    }
  }

  /**
   * @param settled whether the program is past its last load, so that an unanswered one has failed
   */
  void read(boolean settled) throws IOException {
    for (String text = log.nextLines(); !text.isEmpty(); text = log.nextLines()) {
      acceptAll(text);
    }
    if (!overflowed && LOGS.getParentFile().getUsableSpace() == 0) {
      overflowed = true;
      Report.say("trouble", "The loader's log is full, so what the program loads is not known.");
    }
    log.discardIfRead();
    if (settled && load != null && !load.isUnderWay()) {
      refuse();
    }
    if (settled) {
      for (Map.Entry<String, Set<String>> name : notFound.entrySet()) {
        for (String file : name.getValue()) {
          Report.say("not-found", name.getKey(), file);
        }
      }
      notFound.clear();
    }
  }

  private void acceptAll(String text) {
    for (int start = 0, end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      int tab = text.indexOf('\t', start);
      if (tab >= 0 && tab + 1 < end) {
        accept(text.substring(tab + 1, end));
      }
    }
  }

  private void accept(String line) {
    if (line.startsWith("binding file ")) {
      bound(line);
    } else if (line.startsWith("file=") && line.contains(";  dynamically loaded by ")) {
      refuse();
      load = new Dlopen(line);
    } else if (line.startsWith("calling init") || line.startsWith("opening")) {
      ready(line);
    } else if (load != null && line.endsWith("destroying link map")) {
      refuse();
    } else if (line.contains(NOT_FOUND) && (load == null || !load.isUnderWay())) {
      lookedUpInVain(line);
    } else if (load != null) {
      load.accept(line);
    }
  }

  /** The line is: FILE: error: symbol lookup error: undefined symbol: NAME (fatal). */
  private void lookedUpInVain(String line) {
    int at = line.indexOf(NOT_FOUND);
    String name = line.substring(at + NOT_FOUND.length()).split("[ ,]", 2)[0];
    String file = Dlopen.name(line.substring(0, at));
    if (Dlopen.mayBeCudas(file) && !Dlopen.isLookUpOfJava(line)) {
      notFound.computeIfAbsent(name, any -> new HashSet<>()).add(file);
    }
  }

  /**
   * A library's initialiser may call dlopen itself. If that fails, the next line is the outer
   * call's.
   */
  private void ready(String line) {
    boolean initialiser = line.startsWith("calling init");
    boolean ofOuterCall = !initialiser && starting.remove(Dlopen.name(Dlopen.subject(line)));
    if (load != null
        && !load.isUnderWay()
        && (initialiser || ofOuterCall || !load.names(Dlopen.subject(line)))) {
      refuse();
    } else if (load != null) {
      if (initialiser) {
        starting.add(load.fileName());
      }
      load.reportOpened();
      load = null;
    }
  }

  private void refuse() {
    if (load != null) {
      load.reportRefused();
      load = null;
    }
  }

  /** The line is: binding file FROM [0] to TO [0]: normal symbol `NAME'. */
  private void bound(String line) {
    int to = line.indexOf("] to ");
    int end = line.indexOf(" [", to);
    if (to < 0 || end < 0) {
      return;
    }
    if (!notFound.isEmpty()) {
      notFound.remove(line.substring(line.lastIndexOf('`') + 1, line.lastIndexOf('\'')));
    }
    String target = Dlopen.name(line.substring(to + "] to ".length(), end));
    if (Dlopen.mayBeCudas(target) && load != null && load.isUnderWay()) {
      String caller = Dlopen.name(line.substring(0, line.lastIndexOf(" [", to)));
      if (!boundEarly.containsKey(caller)) {
        boundEarly.put(caller, new HashSet<>());
      }
      boundEarly.get(caller).add(target);
    } else if (Dlopen.mayBeCudas(target)) {
      call(target);
    } else if (boundEarly.containsKey(target)
        && line.startsWith("]: normal symbol `Java_", end + 3)) {
      for (String library : boundEarly.remove(target)) {
        call(library);
      }
    }
  }

  private void call(String library) {
    if (called.add(library)) {
      Report.say("called", library);
    }
  }
}
