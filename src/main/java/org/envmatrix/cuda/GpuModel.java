package org.envmatrix.cuda;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** What the name of a GPU says. */
public final class GpuModel {
  private record Row(String capability, String pattern, List<String> examples) {}

  private static final List<Row> ROWS = Table.read(GpuModel.class, "gpus.tsv", Row.class);
  private static final Map<String, Optional<String>> ANSWERS = new ConcurrentHashMap<>();

  private GpuModel() {}

  /** A few models for each compute capability, the newest capability first. */
  public static Map<String, List<String>> examples() {
    Map<String, List<String>> examples = new TreeMap<>(Version.ORDER.reversed());
    ROWS.forEach(
        row -> examples.put(row.capability, row.examples.stream().map(String::strip).toList()));
    return examples;
  }

  /**
   * The compute capability, such as 9.0 for "NVIDIA H100 80GB HBM3", if the table has the model.
   * The name may also be the capability itself, as 7.5 or sm_75.
   */
  public static Optional<String> capability(String name) {
    return ANSWERS.computeIfAbsent(name, GpuModel::lookUp);
  }

  private static Optional<String> lookUp(String name) {
    if (name.matches("(sm_)?1?\\d\\.?\\d") && !name.matches("\\d+")) {
      return Optional.of(name.replaceAll("\\D", "").replaceFirst("\\d$", ".$0"));
    }
    String model =
        name.toUpperCase(Locale.ROOT)
            .replaceFirst(
                "[ -](\\d+ ?GB|PCIE|SXM|NVL|LAPTOP|MOBILE|GENERATION|BLACKWELL|WITH).*", "")
            .replaceAll("[ -]", "")
            .replaceFirst("^(?:NVIDIA)?(?:GEFORCE)?(?=[2-5]0[5-9]0)", "RTX")
            .replaceFirst("^(?:NVIDIA)?(?:GEFORCE)?(?=1[06][5-8]0)", "GTX");
    return ROWS.stream()
        .filter(row -> model.matches(".*(?:" + row.pattern + ")"))
        .map(row -> row.capability)
        .findFirst();
  }
}
