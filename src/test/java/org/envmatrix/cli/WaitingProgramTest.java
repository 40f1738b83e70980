package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.envmatrix.Heavy;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that are still there at their time limit. */
@Heavy
class WaitingProgramTest {
  private static final String PROGRAM =
      """
      import com.sun.net.httpserver.HttpServer;
      import java.net.InetAddress;
      import java.net.InetSocketAddress;
      import java.util.concurrent.CountDownLatch;
      import java.util.concurrent.locks.ReentrantLock;

      public class App {
        public static void main(String[] args) throws Exception {
          switch (args[0]) {
            case "serves" -> serve();
            case "blocks" -> new CountDownLatch(1).await();
            case "refused" -> {
              try {
                jcuda.driver.JCudaDriver.cuInit(0);
              } catch (RuntimeException e) {
                serve();
              }
            }
            default -> {
              var one = new ReentrantLock();
              var other = new ReentrantLock();
              one.lock();
              new Thread(() -> { other.lock(); one.lock(); }).start();
              while (!other.isLocked()) Thread.onSpinWait();
              other.lock();
            }
          }
        }

        static void serve() throws Exception {
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 8123), 0).start();
        }
      }""";

  private static final String LAZY =
      """
      public class Lazy {
        public static void main(String[] args) throws Exception {
          new java.net.ServerSocket(8123, 0, java.net.InetAddress.getLoopbackAddress()).accept();
          jcuda.nvrtc.JNvrtc.nvrtcVersion(new int[1], new int[1]);
        }
      }""";

  @Test
  void aServerIsToldFromAHang(@TempDir Path folder) throws IOException {
    var user = new Workspace(folder);
    user.write("App.java", PROGRAM);
    user.write("Lazy.java", LAZY);
    Path matrix =
        user.matrix(
            """
            matrix:
              cuda: 12.6
              jcuda: 12.6.0
              workload: [serves, blocks, refused, deadlocks]
              include: [{cuda: 12.6, jcuda: 11.8.0, workload: lazy}]
            workloads:
              serves: {source: App.java, args: [serves], timeout: 7s}
              blocks: {source: App.java, args: [blocks], timeout: 7s}
              refused: {source: App.java, args: [refused], timeout: 7s}
              deadlocks: {source: App.java, args: [deadlocks], timeout: 5s}
              lazy: {source: Lazy.java, timeout: 7s}
            """);

    Cli.Outcome run = user.run(matrix, "--rerun", "--jobs", "5");

    assertThat(user.verdict("serves").status()).as("%s", run).isEqualTo(Status.ERROR);
    assertThat(user.verdict("serves").evidence()).contains("port 8123", "main had returned");
    assertThat(user.verdict("serves").remedy()).contains("JUnit test");
    assertThat(user.verdict("blocks").evidence())
        .contains("idle", "App.main")
        .doesNotContain("port");
    assertThat(user.verdict("refused").status()).isEqualTo(Status.LOADS);
    assertThat(user.verdict("refused").evidence()).contains("port 8123");
    assertThat(user.verdict("deadlocks").cause()).isEqualTo(Cause.TIMEOUT);
    assertThat(user.verdict("lazy").cause()).isEqualTo(Cause.LIBRARY_VERSION_MISMATCH);
  }
}
