package org.envmatrix.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.envmatrix.ByteSize;
import org.envmatrix.InputException;
import org.envmatrix.engine.EngineException;
import org.envmatrix.engine.docker.DockerEngine;
import org.envmatrix.engine.docker.OwnImages;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.CacheFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cache", description = "Show or free the disk used, in the cache and in Docker.")
final class CacheCommand implements Callable<Integer> {
  private static final String ROW = "  %-13s %8s  %s%n";

  private final Console console;

  @Parameters(
      arity = "0..1",
      paramLabel = "prune",
      description = "Remove all that can be fetched or made again, except finished verdicts.")
  @Nullable String action;

  @Option(names = "--all", description = "With prune: remove finished verdicts too.")
  boolean all;

  CacheCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (action == null ? all : !action.equals("prune")) {
      throw new InputException("Write `cache`, `cache prune` or `cache prune --all`.");
    }
    Path folder = Cache.locate(console.env());
    if (action == null) {
      show(folder);
      docker(false);
    } else if (Files.isDirectory(folder)) {
      // Docker's turn comes within the lock too: runs that share the cache share their images.
      try (Cache.Alone cache = console.cache().alone(this::sayWaiting)) {
        Set<CacheFolder> kinds = EnumSet.allOf(CacheFolder.class);
        kinds.removeIf(kind -> kind == CacheFolder.OBSERVATIONS && !all);
        console.out().printf("Freed %s in %s.%n", ByteSize.of(cache.remove(kinds)), folder);
        if (!all) {
          console.out().println("Finished verdicts are kept; --all removes them too.");
        }
        docker(true);
      }
    } else {
      console.out().println("There is no cache in " + folder + ".");
      docker(true);
    }
    return Exit.OK;
  }

  private void sayWaiting() {
    console.err().println("Waiting for another envmatrix to finish with the cache.");
  }

  private void show(Path folder) {
    console.out().println("Cache: " + folder);
    long total = 0;
    for (CacheFolder kind : CacheFolder.values()) {
      long size = kind.size(folder);
      total += size;
      console.out().printf(ROW, kind.word(), ByteSize.of(size), kind.holds());
    }
    String hint = "`" + console.program() + " cache prune` frees all but the verdicts";
    console.out().printf(ROW, "total", ByteSize.of(total), hint);
  }

  private void docker(boolean prune) throws InterruptedException {
    if (DockerEngine.configured(console.env()) == DockerEngine.Presence.NONE) {
      return;
    }
    try (var images = new OwnImages(console.env())) {
      OwnImages.Usage before = images.usage();
      if (prune) {
        images.remove();
        int left = images.usage().images();
        String rest = left == 0 ? "" : "; containers still use " + left;
        console.out().printf("Docker: removed %s%s.%n", count(before.images() - left), rest);
      } else {
        String size = before.images() == 0 ? "" : ", at least " + ByteSize.of(before.bytes());
        console.out().printf("Docker: %s%s%n", count(before.images()), size);
      }
    } catch (EngineException e) {
      console.err().println("Docker's images are left out. " + e.trouble());
    }
  }

  private static String count(int images) {
    return PlainText.count(images, "image") + " of envmatrix";
  }
}
