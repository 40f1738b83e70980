package org.envmatrix.run.judge;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.envmatrix.engine.Observation;
import org.envmatrix.image.assembly.Build;
import org.envmatrix.run.Events;
import org.envmatrix.run.Settings;
import org.envmatrix.run.bundle.BundleSource;
import org.envmatrix.run.prepare.Preparation;
import org.envmatrix.run.schedule.EngineSelection;
import org.envmatrix.storage.Cache;

/**
 * Prints what each cell of a bundle does on a GPU, for {@link RecordedOnAGpuTest}. Pack
 * programs/matrix.yaml, and give this class the bundle, with envmatrix.jar on the class path.
 */
public final class Recorder {
  private Recorder() {}

  public static void main(String[] args) throws Exception {
    Cache cache = Cache.open(Cache.locate(System.getenv()));
    var settings =
        new Settings(
            Settings.EngineChoice.EMBEDDED,
            Settings.GpuChoice.REQUIRED,
            1,
            true,
            null,
            System.getenv());
    try (var bundle = new BundleSource(Path.of(args[0]), UnaryOperator.identity(), cache);
        var opened = new EngineSelection(settings, bundle, Events.NONE).open()) {
      var preparation = new Preparation(opened.engine(), cache);
      for (var cell : opened.builds(bundle).entrySet()) {
        Build build = preparation.ready(cell.getValue().join());
        Observation seen = opened.engine().run(build.image(), opened.launch(build.program()));
        System.out.println("=== " + cell.getKey().workload() + " " + seen.exitStatus());
        // The test has no image to hold the mapped files against.
        seen.output()
            .lines()
            .filter(line -> !line.contains("##envmatrix mapped ") && !line.startsWith("\tat "))
            .forEach(System.out::println);
      }
    }
  }
}
