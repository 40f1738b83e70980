package org.envmatrix.image.local;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.envmatrix.image.recipe.Recipes;
import org.envmatrix.link.ShippedNative;
import org.envmatrix.matrix.UserProgram;
import org.envmatrix.project.shipped.CudaUse;
import org.envmatrix.project.shipped.Shipment;

/**
 * A program that keeps its own class path, with what its natives and its code ask of CUDA.
 *
 * @param natives all that come with it, by the path in the cell of their jar or file
 * @param loadable those that it may load
 * @param libraries by their names in the recipes
 * @param files those that its natives import and its code opens, less what comes with it
 */
public record ShippedProgram(
    LocalProgram local,
    Map<String, List<ShippedNative>> natives,
    List<ShippedNative> loadable,
    List<String> libraries,
    List<String> files) {

  static ShippedProgram of(UserProgram program, LocalProgram local) throws IOException {
    Shipment shipment = local.files().shipment();
    Map<String, List<ShippedNative>> natives = new LinkedHashMap<>();
    shipment
        .natives(program.files().find())
        .forEach((file, held) -> natives.put(local.files().placeOf(file), held));
    var use =
        new CudaUse(shipment.bindings(), natives.values().stream().flatMap(List::stream).toList());

    Set<String> libraries = new LinkedHashSet<>(local.libraries());
    shipment
        .bindings()
        .forEach(used -> libraries.addAll(used.binding().withNeeded(local.libraries())));
    boolean inferred = program.options().libraries() == null;
    if (inferred && shipment.bindings().isEmpty()) {
      // Frameworks look for it to see whether there is a GPU, even those that do not import it.
      libraries.add(Recipes.RUNTIME);
    }
    return new ShippedProgram(
        local,
        natives,
        use.natives(local.libraries()),
        List.copyOf(libraries),
        use.files(local.libraries(), inferred ? local.use().natives().files() : Set.of()));
  }
}
