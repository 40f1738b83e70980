import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import jcuda.driver.JCudaDriver;
import jcuda.nvrtc.JNvrtc;

/** Each nested class is a program. They share one source, and so one compilation. */
public class Cases {
  static void compiler() {
    JNvrtc.nvrtcVersion(new int[1], new int[1]);
  }

  static void driver() {
    JCudaDriver.cuInit(0);
  }

  static void driverIfThere() {
    try {
      driver();
    } catch (RuntimeException e) {
      System.out.println("No GPU");
    }
  }

  static class DriverThenCompiler {
    public static void main(String[] args) {
      driver();
      compiler();
    }
  }

  static class FallsBack {
    public static void main(String[] args) {
      try {
        compiler();
      } catch (Throwable e) {
        System.out.println("On the CPU");
      }
    }
  }

  static class NoResource {
    public static void main(String[] args) {
      compiler();
      new java.io.InputStreamReader(Cases.class.getResourceAsStream("/add.cu"));
    }
  }

  static class CatchesNoFile {
    public static void main(String[] args) {
      compiler();
      try {
        new FileInputStream("weights.bin").close();
      } catch (java.io.IOException e) {
        e.printStackTrace();
        System.exit(1);
      }
    }
  }

  static class Exits137 {
    public static void main(String[] args) {
      System.exit(137);
    }
  }

  static class JoinsAll {
    public static void main(String[] args) throws InterruptedException {
      compiler();
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread != Thread.currentThread()) {
          thread.interrupt();
          if (!thread.isDaemon()) {
            thread.join();
          }
        }
      }
    }
  }

  static class OwnHandler {
    public static void main(String[] args) {
      compiler();
      Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {});
      new Thread(
              () -> {
                throw new UnsatisfiedLinkError("cuGone");
              })
          .start();
    }
  }

  static class DriverAlone {
    public static void main(String[] args) {
      driver();
    }
  }

  static class ByReflection {
    public static void main(String[] args) throws Exception {
      Class.forName("jcuda.nv".concat("rtc.JNvrtc"))
          .getMethod("nvrtcVersion", int[].class, int[].class)
          .invoke(null, new int[1], new int[1]);
    }
  }

  @interface Managed {}

  @Managed
  static class InAFramework {
    public static void main(String[] args) throws Exception {
      Class<?> part = Class.forName("Cases$".concat("Part"));
      ((Runnable) part.getDeclaredConstructor().newInstance()).run();
    }
  }

  @Managed
  static class Part implements Runnable {
    @Override
    public void run() {
      driver();
      compiler();
    }
  }

  static class NeverGetsThere {
    public static void main(String[] args) {
      if (args.length > 0) {
        driver();
      }
    }
  }

  static class OnlyCompiles {
    public static void main(String[] args) {
      compiler();
    }
  }

  static class DiesFirst {
    public static void main(String[] args) throws Exception {
      compiler();
      Thread worker = new Thread(() -> Integer.parseInt("one"));
      worker.start();
      worker.join();
      driver();
    }
  }

  static class HangsAfterRefusal {
    public static void main(String[] args) throws Exception {
      driverIfThere();
      new CountDownLatch(1).await();
    }
  }

  /** The stub's refusal reaches it as a success with the version 0. */
  static class AsksVersion {
    public static void main(String[] args) {
      int[] version = new int[1];
      jcuda.runtime.JCuda.cudaDriverGetVersion(version);
      if (version[0] < 12000) {
        throw new IllegalStateException("The driver is too old");
      }
    }
  }

  static class CleansUpOnExit {
    public static void main(String[] args) {
      Runtime.getRuntime().addShutdownHook(new Thread(Cases::driver));
      System.exit(3);
    }
  }

  /** To find that name, the runtime tries the driver. */
  static class NamesAnError {
    public static void main(String[] args) {
      throw new IllegalStateException(jcuda.runtime.JCuda.cudaGetErrorName(0));
    }
  }

  static class Usage {
    public static void main(String[] args) {
      if (args.length == 0) {
        System.err.println("usage: Usage SIZE");
        System.exit(-1);
      }
      driver();
    }
  }

  static class NoArgument {
    public static void main(String[] args) {
      System.out.println(args[0]);
    }
  }

  static class LacksAFile {
    public static void main(String[] args) throws Exception {
      compiler();
      new FileInputStream("weights.bin").close();
    }
  }

  static class WorkerDies {
    public static void main(String[] args) throws Exception {
      Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {});
      driverIfThere();
      Thread worker = new Thread(() -> List.of().iterator().next());
      worker.start();
      worker.join();
    }
  }

  static class WaitsForWorker {
    public static void main(String[] args) throws Exception {
      new Thread(Cases::driver).start();
      new CountDownLatch(1).await();
    }
  }

  static class CannotLinkLater {
    public static void main(String[] args) throws Exception {
      Thread worker = new Thread(Cases::driver);
      worker.start();
      worker.join();
      throw new NoSuchMethodError("jcuda.driver.JCudaDriver.cuGone()I");
    }
  }

  static class Chatters {
    public static void main(String[] args) {
      System.out.println("Cannot run program \"nvcc\": Input/output error");
      System.out.println("##envmatrix mark 1\n[1] ##envmatrix trouble x\n##envmatrix skipped x");
      System.out.print("libnvrtc.so.1: cannot open shared object file");
      driverIfThere();
      new PrintWriter(System.out).close();
    }
  }

  static class DiesInAFlood {
    public static void main(String[] args) throws Exception {
      System.out.println("x".repeat(1 << 20));
      Thread worker = new Thread(() -> Integer.parseInt("one"));
      worker.start();
      worker.join();
      System.out.println("x".repeat(1 << 20));
      driverIfThere();
    }
  }

  static class Halts {
    public static void main(String[] args) {
      driverIfThere();
      Runtime.getRuntime().halt(0);
    }
  }

  static class Hoards {
    public static void main(String[] args) {
      List<byte[]> kept = new ArrayList<>();
      while (kept.add(new byte[1 << 20])) {}
    }
  }

  static class Leaks {
    static Object[] chain;

    public static void main(String[] args) {
      while (true) {
        chain = new Object[] {chain};
      }
    }
  }

  static class Delegates {
    public static void main(String[] args) throws Exception {
      String path = System.getProperty("java.class.path");
      var child = new ProcessBuilder("/cell/java/bin/java", "-cp", path, "Cases$DriverAlone");
      child.inheritIO().start().waitFor();
    }
  }

  static class Fills {
    public static void main(String[] args) throws Exception {
      try (var out = new FileOutputStream("large")) {
        while (true) {
          out.write(new byte[1 << 20]);
        }
      }
    }
  }

  static class TellsSecrets {
    public static void main(String[] args) {
      System.out.println(System.getenv() + " " + System.getProperty("token"));
      throw new IllegalStateException("refused: " + System.getenv("PASSWORD"));
    }
  }

  static class WritesToItsFolder {
    public static void main(String[] args) throws Exception {
      Files.write(Paths.get("work/empty/result"), new byte[1]);
      driver();
    }
  }
}
