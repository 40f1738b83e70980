package org.envmatrix.run.judge.evidence;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.envmatrix.cuda.CudaLibrary;
import org.envmatrix.engine.ReportLines;
import org.envmatrix.verdict.Stage;

/** What the harness in a cell reported, picked out of the cell's output. */
public final class Transcript {

  private static final Pattern KEY_AND_VALUE = Pattern.compile("([\\w-]+) ([^\n]*)\n?");
  private static final String STUB_LIBRARY = "34";

  /**
   * @param position its place among all reports
   */
  public record Report(int position, Event event, String value) {
    /** Tabs part them. Past the last, they are empty. */
    public Iterator<String> fields() {
      return Stream.concat(
              Stream.of(value.split("\t", -1)).map(field -> field.replace("\\n", "\n")),
              Stream.generate(() -> ""))
          .iterator();
    }
  }

  /** A stretch of the log, and whether the words are the program's. */
  private record Passage(String text, boolean ofProgram) {}

  /** An error of javac's, with its code. The file is empty for one that has no place. */
  public record CompileError(String code, String file, String line, String message) {}

  private final List<Report> reports = new ArrayList<>();
  private final Map<String, Integer> refusals = new HashMap<>();
  private final List<Passage> log = new ArrayList<>();
  private final StringBuilder printed = new StringBuilder();

  /** Takes a cell's output, or its log, in which the reports have no mark. */
  public Transcript(String output) {
    Matcher mark = ReportLines.ANNOUNCEMENT.matcher(output);
    boolean marked = mark.find() && mark.start() == output.indexOf(ReportLines.PREFIX);
    String opening = marked ? ReportLines.opening(mark.group(1)) : ReportLines.PREFIX;
    String rest =
        marked ? output.substring(0, mark.start()) + output.substring(mark.end()) : output;
    Matcher line = KEY_AND_VALUE.matcher(rest);
    int done = 0;
    for (int at = rest.indexOf(opening); at >= 0; at = rest.indexOf(opening, at + 1)) {
      if (at >= done && line.region(at + opening.length(), rest.length()).lookingAt()) {
        print(rest.substring(done, at));
        Event event = Event.ofKey(line.group(1));
        if (event != null) {
          reports.add(new Report(reports.size(), event, line.group(2).stripTrailing()));
        }
        if (event == null || event.isForTheLog()) {
          boolean quotes =
              event == null
                  || event.quotesProgram()
                  || (event == Event.MAPPED && !line.group(2).startsWith("/cell/"));
          log.add(new Passage(ReportLines.PREFIX + line.group(), quotes));
        }
        done = line.end();
      }
    }
    print(rest.substring(done));
    reports(Event.REFUSING).forEach(report -> refusals.put(report.value, report.position));
  }

  private void print(String text) {
    log.add(new Passage(text, true));
    printed.append(text);
  }

  /** The output for people to read, with the program's own words edited. */
  public String log(UnaryOperator<String> edit) {
    return log.stream()
        .map(part -> part.ofProgram ? edit.apply(part.text) : part.text)
        .collect(joining());
  }

  /** The output without any report. */
  public String printed() {
    return printed.toString();
  }

  /** In the order in which they were made. */
  public List<Report> reports(Event... events) {
    List<Event> wanted = List.of(events);
    return reports.stream().filter(report -> wanted.contains(report.event())).toList();
  }

  public List<String> all(Event event) {
    return reports(event).stream().map(Report::value).toList();
  }

  public boolean has(Event... anyOf) {
    return !reports(anyOf).isEmpty();
  }

  public Optional<String> last(Event event) {
    return all(event).stream().reduce((earlier, later) -> later);
  }

  public List<Load> loads() {
    List<Load> loads = new ArrayList<>();
    for (Report report : reports(Event.OPENED, Event.REFUSED)) {
      Iterator<String> fields = report.fields();
      loads.add(
          new Load(
              report.position,
              report.event == Event.REFUSED,
              fields.next(),
              fields.next(),
              List.of(fields.next().split(",")),
              fields.next(),
              fields.next()));
    }
    return loads;
  }

  public boolean wasOpened(String file) {
    return loads().stream().anyMatch(load -> !load.refused() && load.file().equals(file));
  }

  /** Takes an event that tells of an exception. */
  public List<Thrown> thrown(Event event) {
    return reports(event).stream().map(this::thrown).toList();
  }

  /** An assertion that failed before a refusal takes its place there, whenever it was reported. */
  public Thrown thrown(Report report) {
    Iterator<String> fields = report.fields();
    String subject = fields.next();
    int position = refusals.getOrDefault(fields.next(), report.position);
    List<String> frames =
        Stream.of(fields.next().split(",")).filter(frame -> frame.contains("#")).toList();
    List<String> causes =
        Stream.generate(fields::next).takeWhile(cause -> !cause.isEmpty()).toList();
    return new Thrown(
        position, subject, frames, causes.isEmpty() ? List.of("an exception") : causes);
  }

  public Optional<CompileError> firstCompileError() {
    return reports(Event.COMPILE_ERROR).stream()
        .findFirst()
        .map(Report::fields)
        .map(
            fields -> new CompileError(fields.next(), fields.next(), fields.next(), fields.next()));
  }

  /** Those that were begun. None if the JVM never got as far as the harness. */
  public List<Stage> stages() {
    return all(Event.STAGE).stream()
        .flatMap(word -> Word.find(Stage.class, word).stream())
        .toList();
  }

  public Optional<Stage> stage() {
    return stages().stream().reduce((earlier, later) -> later);
  }

  public boolean metStubDriver() {
    return last(Event.CU_INIT).equals(Optional.of(STUB_LIBRARY))
        || all(Event.DRIVER).contains("stub");
  }

  public boolean metGpu() {
    return (last(Event.CU_INIT).equals(Optional.of("0")) && has(Event.GPU))
        || all(Event.DRIVER).contains("gpu");
  }

  /** The file names of the toolkit's libraries and of libcuda. */
  public List<String> loaded() {
    return all(Event.MAPPED).stream()
        .filter(p -> library(p).filter(l -> !l.isDriver() || l.name().equals("cuda")).isPresent())
        .map(Transcript::fileName)
        .distinct()
        .sorted()
        .toList();
  }

  /** libcuda's file is named after the driver, except on WSL, where only its API level shows. */
  public String driver() {
    return driverVersion().orElseGet(() -> "for CUDA " + last(Event.DRIVER_API).orElse("?"));
  }

  public Optional<String> driverVersion() {
    return all(Event.MAPPED).stream()
        .flatMap(path -> library(path).stream())
        .filter(library -> library.isDriver() && library.version().matches("\\d{3,}\\..*"))
        .map(CudaLibrary::version)
        .findFirst();
  }

  public static Optional<CudaLibrary> library(String path) {
    return CudaLibrary.of(fileName(path));
  }

  public static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
