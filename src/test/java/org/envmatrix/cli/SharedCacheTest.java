package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.envmatrix.results.ResultsFile;
import org.envmatrix.storage.Scratch;
import org.junit.jupiter.api.Test;

/** Several processes on one cache. */
class SharedCacheTest extends OnASite {

  @Test
  void twoRunsFillOneCacheAndAPruneWaitsForBoth() throws Exception {
    site.mirror.delivery = Mirror.Delivery.STALLED;
    Path otherOut = site.user.folder().resolve("other");
    Controller one = site.start();
    Controller other = site.start(Controller.command(site.runArguments("embedded", otherOut)));
    one.await("both downloads", () -> site.mirror.downloads.get() == 2);
    Controller prune = site.start(Controller.command(List.of("cache", "prune")));
    prune.await("the wait", () -> prune.said().contains("Waiting for another envmatrix"));

    site.mirror.resume();

    for (Controller process : List.of(one, other, prune)) {
      assertThat(process.status()).as(process.said()).isZero();
    }
    Site.assertNoFalseVerdict(ResultsFile.read(otherOut.resolve("results.json")).cells());
    assertThat(Site.list(site.cache))
        .extracting(entry -> entry.getFileName().toString())
        .isSubsetOf("in-use", "observations", "tools", "scratch")
        .contains("observations");
    site.seed();
    site.assertRecovers(2);
  }

  @Test
  void aCacheThatIsEmptiedUnderACellFalsifiesNoVerdict() throws Exception {
    var arguments = new ArrayList<>(site.runArguments("embedded", site.user.out()));
    arguments.add("--only=jcuda=12.6.0");
    Controller run = site.start(Controller.command(arguments));
    run.await("the cell", () -> run.runs("/cell/java/bin/java"));

    Scratch.delete(site.entries("layers").get(0));

    assertThat(run.status()).as(run.said()).isEqualTo(3);
    site.assertRecovers(0);
  }

  @Test
  void pruneRemovesNothingOfTheUsersAndVerdictsOnlyIfAsked() throws Exception {
    List<Path> mine =
        List.of("scratch/1/a", "packages/b", "tools/bubblewrap-0.11.1/c", "conda-index/d.json", "e")
            .stream()
            .map(name -> site.user.write("home/" + name, "mine"))
            .toList();
    Path layer = site.user.write("home/layers/" + "a".repeat(64) + "/root/f", "x".repeat(5000));
    Path verdict = site.user.write("home/observations/" + "b".repeat(64), "{}");
    Cli cli = site.user.cli().env("ENVMATRIX_CACHE", site.user.folder().resolve("home"));

    assertThat(cli.run("cache").out())
        .containsPattern("layers +5 kB")
        .containsPattern("packages +0 kB")
        .doesNotContain("Docker");
    assertThat(cli.run("cache", "--all").status()).isEqualTo(2);
    assertThat(cli.run("cache", "prune").out()).contains("Freed 5 kB");
    assertThat(layer).doesNotExist();
    assertThat(verdict).exists();
    assertThat(cli.run("cache", "prune", "--all").status()).isZero();
    assertThat(verdict).doesNotExist();
    assertThat(mine).allMatch(Files::exists);
  }
}
