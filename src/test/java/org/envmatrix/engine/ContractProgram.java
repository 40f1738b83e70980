package org.envmatrix.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Runs inside a cell. Its first argument says what to do; it prints findings as "key: value". */
public final class ContractProgram {
  /** The name of a thread that shows the host that the program is up. */
  static final String LINGERING = "lingering";

  private static final int MIB = 1 << 20;
  private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);

  private ContractProgram() {}

  public static void main(String[] args) throws Exception {
    System.setProperty("jdk.lang.Process.launchMechanism", "VFORK");
    switch (args[0]) {
      case "exit" -> exit(Integer.parseInt(args[1]), args[2]);
      case "flood" -> flood();
      case "linger" -> linger();
      case "hang-at-exit" ->
          Runtime.getRuntime().addShutdownHook(new Thread(ContractProgram::hang));
      case "localhost" -> connectToThisHost();
      case "abandon" -> abandonChild(args[1]);
      case "allocate" -> allocate();
      case "multiply" -> multiply();
      case "fill" -> Arrays.stream(args).skip(1).forEach(ContractProgram::fill);
      case "list" -> say("files", List.of(new File(args[1]).list()));
      case "tmp" -> useTmp(args[1]);
      case "network" -> NetworkInterface.networkInterfaces().forEach(ContractProgram::describe);
      case "environment" -> text("/proc/self/environ").lines().forEach(v -> say("variable", v));
      case "stdin" -> say("stdin", System.in.read());
      case "link" -> say("link", Files.readSymbolicLink(Path.of(args[1])) + " " + text(args[1]));
      case "read" -> Arrays.stream(args).skip(1).forEach(file -> OUT.println(text(file)));
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void exit(int status, String words) {
    System.out.println("to stdout " + words);
    System.err.println("to stderr");
    Runtime.getRuntime().halt(status);
  }

  private static void flood() {
    byte[] lines = ("x".repeat(1023) + "\n").repeat(64).getBytes(UTF_8);
    OUT.println("first line");
    for (int i = 0; i < 64; i++) {
      OUT.write(lines, 0, lines.length);
    }
    OUT.println("last line");
  }

  private static void linger() throws InterruptedException {
    OUT.println(LINGERING);
    park(LINGERING);
    Thread.sleep(60_000);
  }

  /** Shows itself only once the harness's own shutdown hook has had time to run. */
  private static void hang() {
    LockSupport.parkNanos(300_000_000L);
    park(LINGERING);
    LockSupport.parkNanos(60_000_000_000L);
  }

  private static void connectToThisHost() throws IOException {
    InetAddress here = InetAddress.getLocalHost();
    try (var server = new ServerSocket(0, 1, here);
        var client = new Socket(here, server.getLocalPort())) {
      say("connected to", client.getInetAddress());
    }
  }

  private static void abandonChild(String marker) throws Exception {
    var classes = ContractProgram.class.getProtectionDomain().getCodeSource().getLocation();
    String java = System.getProperty("java.home") + "/bin/java";
    String main = ContractProgram.class.getName();
    var child = new ProcessBuilder(java, "-cp", classes.getPath(), main, "linger", marker).start();
    say("child", child.inputReader().readLine());
    Runtime.getRuntime().halt(0);
  }

  private static void allocate() throws InterruptedException {
    List<byte[]> blocks = new ArrayList<>();
    while (blocks.size() < 256) {
      blocks.add(new byte[MIB]);
    }
    survive();
    say("blocks", blocks.size());
  }

  private static void multiply() throws InterruptedException {
    try {
      for (int i = 0; i < 300; i++) {
        park("one of many");
      }
    } catch (OutOfMemoryError e) {
      OUT.println("refused a thread");
      Runtime.getRuntime().halt(1);
    }
    survive();
  }

  private static void survive() throws InterruptedException {
    Thread.sleep(3000);
    OUT.println("survived");
  }

  private static void park(String name) {
    var thread = new Thread(() -> LockSupport.parkNanos(60_000_000_000L), name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Says how many MiB, up to 100, fit into a new file there. */
  private static void fill(String folder) {
    int written = 0;
    try (OutputStream out = Files.newOutputStream(Path.of(folder, "filler"))) {
      for (byte[] block = new byte[MIB]; written < 600; written++) {
        out.write(block);
      }
    } catch (IOException e) {
      say("refusal in " + folder, e.getMessage());
    }
    say("room in " + folder, written);
  }

  private static void useTmp(String marker) throws Exception {
    say("folder", Path.of("").toAbsolutePath());
    Path copy = Files.copy(Path.of("/lib64/ld-linux-x86-64.so.2"), Path.of("/tmp", marker));
    copy.toFile().setExecutable(true);
    String java = System.getProperty("java.home") + "/bin/java";
    say("executed", new ProcessBuilder(copy.toString(), "--verify", java).start().waitFor());
    Thread.sleep(200);
    say("markers", List.of(new File("/tmp").list((folder, name) -> name.startsWith("marker"))));
  }

  private static void describe(NetworkInterface found) {
    say("interface", found.getName());
  }

  private static String text(String file) {
    try {
      return new String(Files.readAllBytes(Path.of(file)), UTF_8).replace("\0", "\n");
    } catch (IOException e) {
      return e.toString();
    }
  }

  private static void say(String key, Object value) {
    OUT.println(key + ": " + value);
  }
}
