package org.envmatrix.engine.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.Map;
import org.envmatrix.engine.EngineException;
import org.envmatrix.image.oci.ImageName;
import org.envmatrix.storage.AtomicFile;
import org.envmatrix.storage.Sha256;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpeningTest {
  @TempDir Path folder;

  @Test
  void aMissingSocketIsNamedWithTheRemedy() {
    String host = "unix://" + folder.resolve("sock");

    assertRefused(Map.of("DOCKER_HOST", host), host, "Start Docker");
  }

  @Test
  void soIsASocketThatADeadDaemonLeft() throws Exception {
    try (var socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      socket.bind(UnixDomainSocketAddress.of(folder.resolve("sock")));
    }

    assertRefused(
        Map.of("DOCKER_HOST", "unix://" + folder.resolve("sock")), "refused", "Start Docker");
  }

  @Test
  void aDaemonOnArmIsRefusedAndTlsNeverFallsBackToPlainText() throws Exception {
    var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    answer(
        server,
        "/version",
        200,
        "{\"ApiVersion\": \"1.47\", \"Os\": \"linux\", \"Arch\": \"arm64\"}");
    server.start();
    String host = "tcp://127.0.0.1:" + server.getAddress().getPort();
    try {
      assertRefused(Map.of("DOCKER_HOST", host), "linux/arm64", "x86-64");
      assertRefused(
          Map.of("DOCKER_HOST", host, "DOCKER_TLS_VERIFY", "1", "DOCKER_CERT_PATH", "" + folder),
          "needs ca.pem in " + folder);
    } finally {
      server.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'{\"message\": \"layer does not exist\"}', ': layer does not exist'",
    "<html>, Status 500"
  })
  void aDaemonsOwnFailureIsNotAMissingImage(String reply, String reason) throws Exception {
    var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    answer(server, "/", 200, "{\"ApiVersion\": \"1.47\", \"Os\": \"linux\", \"Arch\": \"amd64\"}");
    answer(server, "/v1.47/images/absent", 404, "{}");
    answer(server, "/v1.47/images/damaged", 500, reply);
    server.start();
    try (var daemon =
        new Daemon(Map.of("DOCKER_HOST", "127.0.0.1:" + server.getAddress().getPort()))) {
      assertThat(daemon.image("absent")).isEmpty();
      assertThatThrownBy(() -> daemon.image("damaged"))
          .isInstanceOf(EngineException.class)
          .hasMessageContainingAll("could not look for an image", reason);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void onlyTheDaemonsOwnWordsMeanThatATagDoesNotExist() throws Exception {
    var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    answer(server, "/", 200, "{\"ApiVersion\": \"1.47\", \"Os\": \"linux\", \"Arch\": \"amd64\"}");
    answer(server, "/v1.47/distribution/absent", 404, "{\"message\": \"manifest unknown\"}");
    answer(server, "/v1.47/distribution/busy", 500, "{\"message\": \"too many requests\"}");
    // Every message of ours names the context.
    String context = "name unknown";
    AtomicFile.write(
        folder.resolve(
            ".docker/contexts/meta/" + Sha256.of(context.getBytes(UTF_8)) + "/meta.json"),
        "{\"Endpoints\": {\"docker\": {\"Host\": \"tcp://127.0.0.1:%d\"}}}"
            .formatted(server.getAddress().getPort()));
    var env = Map.of("HOME", folder.toString(), "DOCKER_CONTEXT", context);
    server.start();
    try (var daemon = new Daemon(env)) {
      var bases = new DaemonBaseImages(daemon, new ImageBuilder(daemon), env);

      assertThat(bases.digest(new ImageName("absent", "1", ""))).isEmpty();
      assertThatThrownBy(() -> bases.digest(new ImageName("busy", "1", "")))
          .hasMessageContainingAll(context, "too many requests", "docker login");
    } finally {
      server.stop(0);
    }
  }

  private static void answer(HttpServer server, String path, int status, String body) {
    server.createContext(
        path,
        exchange -> {
          exchange.sendResponseHeaders(status, body.length());
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
  }

  private static void assertRefused(Map<String, String> env, String... words) {
    assertThatThrownBy(() -> DockerEngine.open(env))
        .isInstanceOf(EngineException.class)
        .hasMessageContainingAll(words);
  }
}
