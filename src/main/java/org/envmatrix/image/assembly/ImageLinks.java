package org.envmatrix.image.assembly;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.envmatrix.storage.Cache;
import org.envmatrix.verdict.LoadFinding;

/** Links a cell's natives against its image. */
public final class ImageLinks {
  private ImageLinks() {}

  /** All that they lack, of the toolkit and of the stub driver. The loader stops at the first. */
  public static List<LoadFinding> findings(Build build, Cache cache) throws IOException {
    Lacking lacking = Lacking.in(build, cache);
    List<LoadFinding> all = new ArrayList<>();
    lacking.libraries().forEach(name -> all.add(new LoadFinding.MissingLibrary(name, List.of())));
    if (!lacking.functions().isEmpty()) {
      all.add(new LoadFinding.MissingFunctions("", lacking.functions(), false, List.of(), ""));
    }
    if (!lacking.driverFunctions().isEmpty()) {
      all.add(
          new LoadFinding.MissingFunctions(
              "libcuda.so.1", lacking.driverFunctions(), false, List.of(), ""));
    }
    return all;
  }
}
