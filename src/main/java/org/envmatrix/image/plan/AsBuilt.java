package org.envmatrix.image.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.envmatrix.Groups;
import org.envmatrix.image.local.ShippedProgram;
import org.envmatrix.link.PackedNative;
import org.envmatrix.link.ShippedNative;
import org.envmatrix.matrix.DeclaredJar;
import org.envmatrix.project.shipped.Shipment;
import org.envmatrix.project.shipped.UsedBinding;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to judge a program that runs with its own natives.
 *
 * @param files the paths in the cell of the jars and files that have them, in the class path's
 *     order
 * @param suppliers where they come from. One that lies loose among the user's files has none.
 * @param bytes the room that they take when the program unpacks them
 */
public record AsBuilt(List<String> files, List<Supplier> suppliers, long bytes) {
  /**
   * A jar with natives.
   *
   * @param name that of its binding, or else its GROUP:ARTIFACT, or else its file's
   * @param version empty if it is not known
   * @param natives their file names
   * @param declared null if no build tells where the jar comes from
   */
  public record Supplier(
      String jar,
      String name,
      String version,
      List<String> natives,
      @Nullable DeclaredJar declared) {}

  public AsBuilt {
    files = List.copyOf(files);
    suppliers = List.copyOf(suppliers);
  }

  static AsBuilt of(ShippedProgram program) {
    Shipment shipment = program.local().files().shipment();
    List<Supplier> suppliers = new ArrayList<>();
    program
        .natives()
        .forEach(
            (path, natives) ->
                Groups.of(natives, one -> one.packed().jar())
                    .forEach(
                        (jar, held) -> {
                          if (!PackedNative.isNative(jar)) {
                            suppliers.add(supplier(jar, held, shipment));
                          }
                        }));
    return new AsBuilt(
        List.copyOf(program.natives().keySet()),
        suppliers,
        program.loadable().stream().mapToLong(ShippedNative::bytes).sum());
  }

  private static Supplier supplier(String jar, List<ShippedNative> held, Shipment shipment) {
    List<String> names = held.stream().map(one -> one.packed().name()).distinct().toList();
    DeclaredJar declared = shipment.declared(jar).orElse(null);
    UsedBinding used = shipment.bindingOf(held).orElse(null);
    if (used != null) {
      return new Supplier(jar, used.binding().name(), used.version(), names, declared);
    }
    return declared == null
        ? new Supplier(jar, jar, "", names, null)
        : new Supplier(
            jar, declared.group() + ":" + declared.artifact(), declared.version(), names, declared);
  }

  public Optional<Supplier> supplierOf(Predicate<Supplier> wanted) {
    return suppliers.stream().filter(wanted).findFirst();
  }
}
