package org.envmatrix.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.doctor.Natives.GCC;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.envmatrix.binary.Binary;
import org.envmatrix.binary.Platform;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.doctor.Natives;
import org.envmatrix.link.LibrarySource.Answer;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.LoadFinding;
import org.envmatrix.verdict.LoadFinding.MissingFunctions;
import org.envmatrix.verdict.LoadFinding.MissingLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A source that shows only some of CUDA's libraries, as a cell's image does. */
class LinkerTest {
  private static final String CALLS =
      "void cuInit(), cuNew(), cublasNew(), cudnnNew(), curandNew(), own();"
          + " void f() { cuInit(); cuNew(); cublasNew(); cudnnNew(); curandNew(); own(); }";

  @TempDir Path folder;

  private record Source(Map<String, Answer> answers) implements LibrarySource {
    @Override
    public Platform platform() {
      return Platform.LINUX_X86_64;
    }

    @Override
    public Answer find(String name, List<Path> rpath, List<Path> runpath) {
      return answers.getOrDefault(name, Answer.UNSEEN);
    }
  }

  @Test
  void aFunctionIsLackingOnlyInALibraryThatWasReadAndAllThatCanBeStored() throws Exception {
    var natives = new Natives(folder);
    Path driver = natives.build(GCC, "libcuda.so.1", "void cuInit() {}");
    Path blas = natives.build(GCC, "libcublas.so.12", "int n;");
    Path absent = natives.build(GCC, "libcudnn.so.9", "int n;");
    Path unseen = natives.build(GCC, "libcurand.so.10", "int n;");
    Library app = read(natives.build(GCC, "libapp.so", CALLS, driver, blas, absent, unseen));
    var source =
        new Source(
            Map.of(
                "libcuda.so.1", Answer.found(read(driver)),
                "libcublas.so.12", Answer.found(read(blas)),
                "libcudnn.so.9", Answer.failed(new MissingLibrary("libcudnn.so.9", List.of()))));
    Library stored = Json.MAPPER.readValue(Json.bytes(app.withCudaSymbolsOnly()), Library.class);

    List<LoadFinding> findings =
        Link.findings(Linker.link(List.of(stored), List.of(), source), Library::name);

    List<String> users = List.of("libapp.so");
    assertThat(findings)
        .containsExactly(
            new MissingLibrary("libcudnn.so.9", users),
            new MissingFunctions("libcuda.so.1", List.of("cuNew"), true, users, ""),
            new MissingFunctions("libcublas.so.12", List.of("cublasNew"), true, users, ""));
    assertThat(Json.MAPPER.readValue(Json.bytes(findings), LoadFinding[].class))
        .containsExactlyElementsOf(findings);
  }

  @ParameterizedTest
  @CsvSource({
    "cuInit, nvcuda.dll",
    "__cudaRegisterFunction, libcudart.so.12",
    "cublasLtMatmul, cublasLt64_12.dll",
    "cudnnCreate, libcudnn_ops.so.9",
    "nppiAdd_8u_C1RSfs, libnppial.so.12",
    "nvmlInit_v2, libnvidia-ml.so.1",
    "cuFileRead, libcufile.so.0"
  })
  void aFunctionsNameTellsItsLibrary(String function, String file) {
    assertThat(CudaLibrary.offering(function))
        .contains(CudaLibrary.of(file).orElseThrow().functionsOf());
  }

  private static Library read(Path file) throws IOException {
    return new Library(file.getFileName().toString(), null, Binary.read(file));
  }
}
