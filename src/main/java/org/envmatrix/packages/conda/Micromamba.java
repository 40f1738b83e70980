package org.envmatrix.packages.conda;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.envmatrix.RemediableException;
import org.envmatrix.packages.lock.Pin;
import org.envmatrix.storage.Cache;
import org.envmatrix.storage.CacheFolder;
import org.envmatrix.storage.Json;
import org.envmatrix.storage.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * Runs micromamba with the user's mirrors, proxies and credentials. It only searches, downloads and
 * unpacks: nothing is installed and no package script runs.
 */
public final class Micromamba {
  private static final List<String> CHANNEL =
      List.of("--json", "--override-channels", "-c", Pin.CONDA_FORGE, "--platform", "linux-64");

  /** curl's codes for a proxy or host that cannot be resolved or connected to. */
  private static final Pattern UNREACHABLE = Pattern.compile("Download error \\([567]\\)");

  /**
   * Becomes micromamba, and leaves behind a shell that kills it when the standard input ends. That
   * happens however this process dies.
   */
  private static final String TETHER =
      "exec 3<&0; { read -r _ <&3; kill -9 $$; } >/dev/null 2>&1 & exec \"$@\" </dev/null 3<&-";

  /** Each holds the channel's whole index in memory. */
  private static final int AT_ONCE = 4;

  private final Semaphore turns = new Semaphore(AT_ONCE, true);
  private final Cache cache;
  private final Map<String, String> env;
  private final boolean offline;
  private final MicromambaRelease release;

  /** Once known, later calls fail at once, where each would spend a quarter minute on retries. */
  private volatile @Nullable String unreachable;

  private boolean indexed;

  public Micromamba(
      Cache cache, Map<String, String> env, boolean offline, MicromambaRelease release) {
    this.cache = cache;
    this.env = env;
    this.offline = offline;
    this.release = release;
  }

  /** Every build of a package. */
  JsonNode search(String name, Path scratch) throws IOException, InterruptedException {
    JsonNode result =
        Json.MAPPER.readTree(online(name, scratch, () -> false, "search", name).toFile());
    JsonNode builds = result.path("result").path("pkgs");
    if (!builds.isArray()) {
      throw new IOException("micromamba gave no list of packages; it has to be 2.0 or later");
    }
    return builds;
  }

  /**
   * Leaves the archive under the scratch folder, unless a cache of the user's has it.
   *
   * @param enough asked again and again whether micromamba can be stopped
   */
  public void download(String spec, Path scratch, BooleanSupplier enough)
      throws IOException, InterruptedException {
    fetchIndexOnce(spec);
    // Creating an environment would add it to the user's list of environments.
    Path prefix = scratch.resolve("prefix");
    Files.createFile(Files.createDirectories(prefix.resolve("conda-meta")).resolve("history"));
    online(
        spec,
        scratch,
        enough,
        "install",
        "-y",
        "--no-deps",
        "--no-pin",
        "--download-only",
        "-p",
        prefix.toString(),
        spec);
  }

  /** Downloads that start together on an empty cache would each fetch and parse the index. */
  private synchronized void fetchIndexOnce(String spec) throws IOException, InterruptedException {
    if (!indexed && CacheFolder.CONDA_INDEX.size(cache.root()) == 0) {
      try (Scratch scratch = cache.scratch()) {
        online(spec, scratch.path(), () -> false, "search", spec);
      }
    }
    indexed = true;
  }

  /** The package caches in the user's settings, which micromamba looks in before it downloads. */
  List<Path> caches(Path scratch) throws IOException, InterruptedException {
    JsonNode info =
        Json.MAPPER.readTree(run(List.of("info", "--json"), scratch, () -> false).toFile());
    return info.path("package cache")
        .valueStream()
        .map(folder -> Path.of(folder.asText()))
        .toList();
  }

  Path extract(Path archive, Path scratch) throws IOException, InterruptedException {
    Path files = scratch.resolve("files");
    run(List.of("package", "extract", archive.toString(), files.toString()), scratch, () -> false);
    return files;
  }

  private Path online(String what, Path scratch, BooleanSupplier enough, String... arguments)
      throws IOException, InterruptedException {
    String known = offline ? what + " is not in the cache, and --offline is set" : unreachable;
    if (known != null) {
      throw new IOException(known);
    }
    // Each call has a package folder of its own, and all share the channel's index.
    Files.createSymbolicLink(
        Files.createDirectories(scratch.resolve("pkgs")).resolve("cache"),
        Files.createDirectories(cache.folder(CacheFolder.CONDA_INDEX)));
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(CHANNEL);
    turns.acquire();
    try {
      return run(all, scratch, enough);
    } finally {
      turns.release();
    }
  }

  /** Returns the file that holds the standard output. */
  private Path run(List<String> arguments, Path scratch, BooleanSupplier enough)
      throws IOException, InterruptedException {
    var builder =
        new ProcessBuilder(
            "/bin/sh", "-c", TETHER, "sh", release.program(cache, env, offline).toString());
    builder.command().addAll(arguments);
    builder.environment().clear();
    builder.environment().putAll(env);
    builder.environment().put("CONDA_PKGS_DIRS", scratch.resolve("pkgs").toString());
    // With more threads it unpacks in child processes, which would outlive it.
    builder.environment().put("MAMBA_EXTRACT_THREADS", "1");
    // What this host has must not decide which packages can be downloaded.
    builder.environment().put("CONDA_OVERRIDE_CUDA", "");
    builder.environment().put("CONDA_OVERRIDE_GLIBC", "2.99");
    builder.environment().put("CONDA_OVERRIDE_LINUX", "99");
    Path out = scratch.resolve("out");
    Path err = scratch.resolve("err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
        if (enough.getAsBoolean()) {
          return out;
        }
      }
    } finally {
      process.destroyForcibly().onExit().join();
    }
    if (process.exitValue() != 0) {
      throw failure(process.exitValue(), out, err);
    }
    return out;
  }

  private IOException failure(int status, Path out, Path err) throws IOException {
    if (Files.getFileStore(err).getUsableSpace() < 1 << 20) {
      // It could not say so.
      return RemediableException.diskFull("micromamba failed: No space left on device");
    }
    String said = Files.readString(err);
    try {
      JsonNode reply = Json.MAPPER.readTree(out.toFile());
      for (JsonNode entry : reply.path("log_history")) {
        said = entry.path("message").asText();
      }
      said = reply.path("solver_problems").path(0).asText(said);
    } catch (JsonProcessingException notJson) {
      said += Files.readString(out);
    }
    String line =
        said.lines()
            .map(String::strip)
            .filter(text -> !text.isEmpty() && !text.endsWith(":"))
            .findFirst()
            .orElse("exit status " + status);
    if (UNREACHABLE.matcher(said).find()) {
      unreachable = "conda-forge cannot be reached: " + line;
      return new IOException(unreachable);
    }
    return new IOException("micromamba failed: " + line);
  }
}
