package org.envmatrix.report.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.envmatrix.compat.HostNeeds;
import org.envmatrix.cuda.CudaRelease;
import org.envmatrix.cuda.GpuModel;
import org.envmatrix.cuda.Version;
import org.envmatrix.report.table.Pair;
import org.envmatrix.verdict.Host;
import org.envmatrix.verdict.Unmet;

/**
 * What each driver and GPU of the page's menus means for a pair, from the model behind {@code
 * advise}. A pair gets a table with a row for each driver and a column for each GPU, both beginning
 * with "not chosen".
 */
final class MachineAdvice {
  private static final String OLDEST_DRIVER = "384";
  private static final String OLDEST_GPU = "3.5";
  private static final String NOT_CHOSEN = "";

  /** The outlook is "clear", "limited" or "blocked". */
  private record Answer(String outlook, List<String> sentences) {}

  private final List<String> drivers = new ArrayList<>(List.of(NOT_CHOSEN));
  private final List<String> gpus = new ArrayList<>(List.of(NOT_CHOSEN));
  private final List<List<String>> gpuMenu = new ArrayList<>();
  private final Numbering<Answer> answers = new Numbering<>();
  private final Numbering<List<Integer>> rows = new Numbering<>();
  private final Numbering<List<Integer>> tables = new Numbering<>();

  /** The answers for drivers that do not support a GPU, which are the same for every pair. */
  private final Map<List<String>, Optional<Integer>> mismatches = new HashMap<>();

  MachineAdvice() {
    CudaRelease.known().stream()
        .map(cuda -> branch(cuda.driver().linux()))
        .filter(driver -> new Version(driver).atLeast(OLDEST_DRIVER))
        .distinct()
        .forEach(drivers::add);
    for (var examples : GpuModel.examples().entrySet()) {
      String gpu = examples.getKey();
      List<String> models = examples.getValue();
      // Verdicts hold for x86-64, which no Jetson is.
      if (new Version(gpu).atLeast(OLDEST_GPU) && !models.get(0).startsWith("Jetson")) {
        gpus.add(gpu);
        gpuMenu.add(List.of(gpu, String.join(", ", models) + " (" + gpu + ")", models.get(0)));
      }
    }
  }

  /** The place of the pair's table, or -1 for a pair that the model does not know. */
  int place(String binding, Pair pair) {
    if (ask(binding, pair, "1", NOT_CHOSEN).isEmpty()) {
      return -1; // every known pair objects to so old a driver
    }
    List<List<Unmet>> byDriver =
        drivers.stream().map(driver -> ask(binding, pair, driver, NOT_CHOSEN)).toList();
    List<List<Integer>> table = new ArrayList<>();
    drivers.forEach(driver -> table.add(new ArrayList<>()));
    for (String gpu : gpus) {
      List<Unmet> ofGpu = ask(binding, pair, NOT_CHOSEN, gpu);
      // A GPU with a caveat may ask for a newer driver as well, up to the first that suffices.
      boolean asksMore = !ofGpu.isEmpty() && !stops(ofGpu);
      for (int i = 0; i < drivers.size(); i++) {
        Optional<Integer> mismatch = mismatch(drivers.get(i), gpu);
        if (mismatch.isPresent()) {
          table.get(i).add(mismatch.get());
          continue;
        }
        List<Unmet> both = new ArrayList<>(byDriver.get(i));
        both.addAll(ofGpu);
        if (asksMore && i > 0 && !stops(both)) {
          both = ask(binding, pair, drivers.get(i), gpu);
          asksMore = stops(both);
        }
        table.get(i).add(answer(both));
      }
    }
    return tables.place(table.stream().map(rows::place).toList());
  }

  /** Adds to the page's texts, so it comes before those are written. */
  void write(ObjectNode data, Numbering<String> texts) {
    data.putPOJO("drivers", drivers.stream().skip(1).map(name -> List.of(name, name)).toList());
    data.putPOJO("gpus", gpuMenu);
    ArrayNode advice = data.putArray("advice");
    for (Answer answer : answers.values()) {
      ArrayNode pieces = advice.addArray().add(answer.outlook).addArray();
      answer.sentences.forEach(sentence -> pieces.add(texts.place(sentence + " ")));
    }
    data.putPOJO("adviceRows", rows.values());
    data.putPOJO("adviceTables", tables.values());
  }

  /** Names the choices in the menus that describe a host on which cells ran. */
  static void describe(Host host, ObjectNode json) {
    json.put("myDriver", branch(Objects.toString(host.driver(), "")));
    json.put("myGpu", host.gpu() == null ? "" : GpuModel.capability(host.gpu()).orElse(""));
  }

  private int answer(List<Unmet> needs) {
    boolean stops = stops(needs);
    List<String> words = new ArrayList<>();
    words.add("For your machine (derived, not run):");
    if (needs.isEmpty()) {
      words.add("No obstacle is known.");
    }
    for (Unmet need : needs) {
      if (need.stops() == stops && !words.contains(need.evidence())) {
        words.add(need.evidence());
      }
    }
    String outlook = stops ? "blocked" : needs.isEmpty() ? "clear" : "limited";
    return answers.place(new Answer(outlook, words));
  }

  private Optional<Integer> mismatch(String driver, String gpu) {
    return driver.isEmpty() || gpu.isEmpty()
        ? Optional.empty()
        : mismatches.computeIfAbsent(
            List.of(driver, gpu),
            both -> HostNeeds.mismatch(driver, gpu).map(need -> answer(List.of(need))));
  }

  private static List<Unmet> ask(String binding, Pair pair, String driver, String gpu) {
    return HostNeeds.unmet(binding, pair.version(), pair.cuda(), driver, gpu);
  }

  private static boolean stops(List<Unmet> needs) {
    return needs.stream().anyMatch(Unmet::stops);
  }

  private static String branch(String driver) {
    return driver.split("\\.", -1)[0];
  }
}
