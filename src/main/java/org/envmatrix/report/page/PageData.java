package org.envmatrix.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.binding.Binding;
import org.envmatrix.binding.Bindings;
import org.envmatrix.binding.Coordinates;
import org.envmatrix.compat.HostNeeds;
import org.envmatrix.matrix.Axis;
import org.envmatrix.matrix.Cell;
import org.envmatrix.report.square.Grade;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.square.SquareKind;
import org.envmatrix.report.table.Entry;
import org.envmatrix.report.table.Grid;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.table.Pair;
import org.envmatrix.report.table.PairWords;
import org.envmatrix.report.table.Panel;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.results.Axes;
import org.envmatrix.storage.Json;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.Host;
import org.jspecify.annotations.Nullable;

/** What the page's script reads; data.js unpacks it. All that needs judgement is decided here. */
final class PageData {
  /** The script's value on an axis that does not apply to a cell. */
  private static final String NONE = "none";

  private final Numbering<String> texts = new Numbering<>();
  private final Numbering<Grade> grades = new Numbering<>();
  private final Numbering<Host> hosts = new Numbering<>();
  private final MachineAdvice advice = new MachineAdvice();

  private PageData() {}

  /** JSON in which nothing can end the script element that holds it. */
  static String render(Tables tables) throws IOException {
    return Json.MAPPER.writeValueAsString(new PageData().all(tables)).replace("<", "\\u003c");
  }

  private ObjectNode all(Tables tables) {
    ObjectNode data = Json.MAPPER.createObjectNode();
    var rows = new ResultRows(tables, texts);
    ArrayNode bindings = data.putArray("bindings");
    tables.grids().forEach(grid -> binding(grid, rows, bindings.addObject()));
    ArrayNode allHosts = data.putArray("hosts");
    hosts.values().forEach(host -> host(host, allHosts.addObject()));
    RuleTable.write(grades, data);
    advice.write(data, texts);
    rows.fields().forEach(data.putArray("fields")::add);
    texts.values().forEach(data.putArray("texts")::add);
    return data;
  }

  private void binding(Grid grid, ResultRows rows, ObjectNode json) {
    Panel overview = grid.overview();
    json.put("name", grid.key())
        .put("title", grid.title(grid.subject()))
        .put("shared", grid.shared())
        .put("rows", overview.rowAxis().key(grid.binding()))
        .put("columns", overview.columnAxis().key(grid.binding()));
    ArrayNode axes = json.putArray("axes");
    for (Axis axis : Axis.values()) {
      ObjectNode each =
          axes.addObject()
              .put("key", grid.binding().isEmpty() ? axis.word() : axis.key(grid.binding()))
              .put("title", grid.title(axis))
              .put("versions", Axes.isVersion(axis));
      grid.axes().values(axis).stream().map(PageData::shown).forEach(each.putArray("values")::add);
    }
    var ranks = new IdentityHashMap<CellResult, Integer>();
    grid.entries().stream()
        .map(Entry::result)
        .sorted(Square.MOST_TELLING_FIRST)
        .forEach(r -> ranks.put(r, ranks.size()));
    ArrayNode results = json.putArray("results");
    for (Entry entry : grid.entries()) {
      CellResult result = entry.result();
      ArrayNode row =
          results
              .addArray()
              .add(grades.place(Grade.of(result)))
              .add(hosts.place(result.host()))
              .add(ranks.get(result));
      result.axes().values().values().forEach(value -> row.add(texts.place(shown(value))));
      rows.write(entry, row);
    }
    ObjectNode pairs = json.putObject("pairs");
    ObjectNode dependencies = json.putObject("dependencies");
    for (Pair pair : grid.pairs()) {
      if (pair.square().kind() != SquareKind.FAIL || failsForItsGpu(pair)) {
        pairs
            .putArray(pair.version() + " " + pair.cuda())
            .add(texts.place(PairWords.caveat(pair)))
            .add(advice.place(grid.binding(), pair))
            .add(HostNeeds.cudnn(grid.binding(), pair.version(), pair.cuda()));
        if (!dependencies.has(pair.version())) {
          dependency(grid.binding(), pair, dependencies);
        }
      }
    }
  }

  /** Such a pair may work on the visitor's GPU. */
  private static boolean failsForItsGpu(Pair pair) {
    return pair.square().results().stream()
        .map(result -> result.verdict().cause())
        .allMatch(cause -> cause == Cause.ARCH_MISMATCH || cause == Cause.NOT_ENVIRONMENT);
  }

  /** A user's own binding and local jars have no coordinates that results.json could tell. */
  private static void dependency(String name, Pair pair, ObjectNode dependencies) {
    Binding binding = Bindings.shipped().find(name).orElse(null);
    if (binding != null
        && !Axes.isName(pair.version())
        && binding.versions().isWellFormed(pair.version())
        && pair.results().stream().noneMatch(result -> result.origin().hasLocalBinding())) {
      List<Coordinates> jars = binding.dependencies(pair.version(), List.of());
      // With @jar, Gradle leaves out a POM's dependencies, whose classifiers it may not resolve.
      String suffix = binding.resolution().transitive() ? "" : "@jar";
      dependencies
          .putObject(pair.version())
          .put(
              "Maven",
              String.join("\n", jars.stream().map(Coordinates::asMavenDependency).toList()))
          .put(
              "Gradle",
              Stream.concat(
                      jars.stream().map(jar -> jar + suffix),
                      binding.resolution().gradleAdds().stream())
                  .map(jar -> "implementation(\"" + jar + "\")")
                  .collect(Collectors.joining("\n")));
    }
  }

  private static void host(Host host, ObjectNode json) {
    json.put("label", Labels.of(host))
        .put("engine", shown(host.engine()))
        .put("gpu", shown(host.gpu()))
        .put("driver", shown(host.driver()))
        .put("pool", shown(host.pool()))
        .put("hasGpu", host.hasGpu());
    MachineAdvice.describe(host, json);
  }

  private static String shown(@Nullable String value) {
    return value == null || value.equals(Cell.ABSENT) ? NONE : PlainText.line(value);
  }
}
