package org.envmatrix.project.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.envmatrix.storage.Json;

/**
 * Fills the template of the commented matrix file with what a survey found.
 *
 * @param cuda the releases that the package source has, oldest first
 * @param folder where the file will lie, and its paths start
 */
public record StarterMatrix(Survey survey, List<String> cuda, Path folder) {
  /** The default of the axis, and the releases with long support after it. */
  private static final List<Integer> JAVAS = List.of(17, 21, 25);

  private static final int MOST_LEFT_OUT = 10;
  private static final int MOST_CELLS = 24;
  private static final int MOST_PATTERNS = 4;

  public String text() throws IOException {
    Map<String, Object> values = new HashMap<>(Map.of("name", scalar(survey.name())));
    addAxes(values);
    addWorkloads(values);
    return Mustache.compiler()
        .escapeHTML(false)
        .emptyStringIsFalse(true)
        .zeroIsFalse(true)
        .compile(IOUtils.toString(getClass().getResource("matrix.yaml.mustache"), UTF_8))
        .execute(values);
  }

  private void addAxes(Map<String, Object> values) {
    CudaChoice choice =
        CudaChoice.of(survey.signs(), cuda).atMost(MOST_CELLS / Math.max(1, survey.workloads()));
    values.put("cuda", list(choice.releases()));
    values.put("suited", choice.suitedSpan());
    values.put("unsuited", String.join(" and ", choice.unsuited()));

    values.put("likelyCuda", choice.mostLikely());
    values.put(
        "bindings",
        survey.signs().bindings().stream()
            .limit(1)
            .map(
                used ->
                    Map.of(
                        "axis", used.binding().name(), "version", scalar(used.versionOrExample())))
            .toList());
    values.put("javas", JAVAS);
    values.put("neededJava", survey.java() > JAVAS.get(0) ? survey.java() : 0);
    values.put(
        "java", JAVAS.stream().filter(j -> j >= survey.java()).findFirst().orElse(survey.java()));
  }

  private void addWorkloads(Map<String, Object> values) {
    ProgramChoice programs = survey.programs();
    List<String> names = new ArrayList<>(survey.hasTests() ? List.of("tests") : List.of());
    if (!programs.kept().isEmpty()) {
      names.add(programs.kept().size() == 1 ? "app" : "apps");
    }
    values.put("workloadNames", list(names));
    values.put(
        "workloads",
        names.stream()
            .map(name -> Map.of("workload", name, "tests", name.equals("tests")))
            .toList());

    List<String> paths = relative(survey.paths());
    values.put("key", survey.key());
    values.put("paths", paths.size() == 1 ? scalar(paths.get(0)) : list(paths));
    values.put("files", survey.files().isEmpty() ? "" : list(relative(survey.files())));
    List<String> mains =
        (programs.beyond() > 0 ? programs.kept() : programs.patterns())
            .stream().map(StarterMatrix::scalar).toList();
    values.put("beyond", programs.beyond());
    values.put(
        "all",
        list(programs.patterns().size() > MOST_PATTERNS ? List.of("**") : programs.patterns()));
    values.put("mains", mains);
    values.put("onlyMain", mains.size() == 1 ? mains.get(0) : "");
    values.put(
        "leftOut",
        programs.leftOut().entrySet().stream()
            .limit(MOST_LEFT_OUT)
            .map(main -> Map.of("class", main.getKey(), "reason", main.getValue()))
            .toList());
    values.put("moreLeftOut", Math.max(0, programs.leftOut().size() - MOST_LEFT_OUT));
  }

  private List<String> relative(List<Path> paths) {
    return paths.stream()
        .map(path -> folder.relativize(path).toString().replace('\\', '/'))
        .map(path -> path.isEmpty() ? "." : path)
        .toList();
  }

  private static String list(List<String> values) {
    return values.stream().map(StarterMatrix::scalar).collect(joining(", ", "[", "]"));
  }

  /** A JSON string is a YAML string too. */
  private static String scalar(String text) {
    boolean plain = text.matches("[\\w.][\\w./-]*") && !text.matches("(?i)null|true|false");
    return plain ? text : new String(Json.bytes(text), UTF_8);
  }
}
