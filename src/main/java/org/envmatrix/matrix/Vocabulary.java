package org.envmatrix.matrix;

import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words that a matrix file may use, and what only recipes and packages know about them.
 *
 * @param values of the closed axes; an axis that is not here takes any version of its form
 * @param statuses that {@code expect} may name, "works" among them
 * @param libraries that a user's workload may ask for
 * @param releases what {@code all} stands for, by the key of the axis
 * @param usesCudnn whether the cudnn axis applies; the program is null for a built-in workload
 */
public record Vocabulary(
    Map<Axis, List<String>> values,
    List<BindingAxis> bindings,
    List<String> statuses,
    List<String> causes,
    List<String> libraries,
    Function<String, List<String>> releases,
    BiPredicate<Cell, @Nullable UserProgram> usesCudnn) {

  /** The keys of all axes, with one for each binding. */
  List<String> axisKeys() {
    return Stream.of(Axis.values())
        .flatMap(
            axis ->
                axis == Axis.BINDING
                    ? bindings.stream().map(BindingAxis::name)
                    : Stream.of(axis.word()))
        .toList();
  }

  BindingAxis binding(String name) {
    return bindings.stream()
        .filter(binding -> binding.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
