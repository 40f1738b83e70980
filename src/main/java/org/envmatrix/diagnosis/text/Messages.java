package org.envmatrix.diagnosis.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.compat.Problem;
import org.envmatrix.compat.Remedy;
import org.envmatrix.compat.check.Symptom;
import org.envmatrix.cuda.CudaError;
import org.envmatrix.verdict.Cause;
import org.envmatrix.verdict.Confidence;

/** The known messages in a text, as symptoms or, where one says it all, as problems. */
public final class Messages implements Consumer<String> {
  /** In place of a kind: the subject is one of CUDA's errors, by number or under another name. */
  private static final String CUDA_ERROR = "cuda-error";

  /** A mere two words, such as "invalid argument", are CUDA's only if the line says so. */
  private static final List<List<String>> ERROR_TEXTS =
      CudaError.known().stream()
          .map(
              error ->
                  List.of(
                      CUDA_ERROR,
                      error.message(),
                      (error.message().split(" ").length > 3
                                  || error.message().startsWith("invalid device")
                              ? ""
                              : "cuda.{0,80}?")
                          + Pattern.quote(error.message()),
                      String.valueOf(error.code())))
          .toList();

  private static final Pattern FILE =
      Pattern.compile("(?<![\\w.+-])[\\w.+-]{1,80}\\.(?:so|dll|dylib)\\b");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<=[a-z)][.?!] )(?=[A-Z])|Caused by: |Exception in thread \"[^\"]*\" ");
  private static final int MOST_AROUND = 200;

  private static final class ForCells {
    static final LineRules RULES = LineRules.forCells(withErrorTexts("messages"));
  }

  private static final class ForReports {
    static final LineRules RULES =
        LineRules.forReports(withErrorTexts("messages", "report-messages"));
  }

  private final LineRules rules;
  private final LineRules.Search search;
  private final Function<LineRules.Hit, String> quote;

  private Messages(LineRules rules, Function<LineRules.Hit, String> quote) {
    this.rules = rules;
    this.search = rules.new Search();
    this.quote = quote;
  }

  /** Knows the messages of loaders, the JVM and CUDA alone, and quotes just their words. */
  public static Messages ofCell() {
    return new Messages(ForCells.RULES, hit -> hit.match().group());
  }

  /** Knows every message, and quotes the sentence that it stands in. */
  public static Messages ofReport() {
    return new Messages(ForReports.RULES, Messages::sentence);
  }

  @Override
  public void accept(String line) {
    search.accept(line);
  }

  /** What the lines so far have shown. */
  public record Found(List<Symptom> symptoms, List<Problem> problems) {}

  public Found found() {
    var found = new Found(new ArrayList<>(), new ArrayList<>());
    for (LineRules.Hit hit : search.hits()) {
      if (!hit.row().get(0).equals(CUDA_ERROR)) {
        add(hit, quote.apply(hit), found);
        continue;
      }
      // The tables know each error by its own names.
      LineRules.Search names = rules.new Search();
      CudaError.of(hit.row().size() > 3 ? hit.row().get(3) : hit.subject())
          .ifPresent(error -> error.names().forEach(names));
      names.hits().stream()
          .filter(named -> !named.row().get(0).equals(CUDA_ERROR))
          .limit(1)
          .forEach(named -> add(named, quote.apply(hit), found));
    }
    return found;
  }

  private static void add(LineRules.Hit hit, String evidence, Found found) {
    String[] what = hit.row().get(0).split(":");
    if (what.length == 1) {
      String user =
          FILE.matcher(hit.line())
              .results()
              .map(MatchResult::group)
              .filter(file -> !hit.subject().startsWith(file))
              .findFirst()
              .orElse("");
      found
          .symptoms()
          .add(
              new Symptom(
                  Word.find(Symptom.Kind.class, what[0]).orElseThrow(),
                  hit.subject(),
                  user,
                  evidence));
    } else {
      found
          .problems()
          .add(
              new Problem(
                  Word.find(Cause.class, what[0]).orElseThrow(),
                  Word.find(Confidence.class, what[1]).orElseThrow(),
                  evidence,
                  Remedy.step(hit.row().get(3))));
    }
  }

  private static String sentence(LineRules.Hit hit) {
    String line = hit.line();
    int start = 0;
    int end = line.length();
    for (MatchResult gap : SENTENCE_END.matcher(line).results().toList()) {
      if (gap.end() <= hit.match().start()) {
        start = gap.end();
      } else if (gap.start() >= hit.match().end()) {
        end = Math.min(end, gap.start());
      }
    }
    // A cut falls between words, so that it leaves no half of a path, which could not be redacted.
    int from = Math.max(start, hit.match().start() - MOST_AROUND);
    int to = Math.min(end, hit.match().end() + MOST_AROUND);
    from = from == start ? start : Math.max(start, line.lastIndexOf(' ', from));
    String quoted = (from > start ? "…" : "") + line.substring(from, to) + (to < end ? "…" : "");
    return quoted.replaceAll("^(?:[`* ]|- )+|[` ]+$", "");
  }

  private static List<List<String>> withErrorTexts(String... tables) {
    return Stream.concat(LineRules.tables(tables).stream(), ERROR_TEXTS.stream()).toList();
  }
}
