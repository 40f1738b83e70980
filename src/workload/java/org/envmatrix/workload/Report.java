package org.envmatrix.workload;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The lines by which a cell tells the controller what it is doing. The first, written before any
 * other code runs, announces a mark that differs in every run. Only lines with that mark count, so
 * a program's output cannot pass for a report. The witness writes the same form.
 */
public final class Report {
  /** A JVM that the harness starts for its own work gets the mark in this property. */
  public static final String MARK_PROPERTY = "envmatrix.mark";

  public static final String MARK =
      System.getProperty(MARK_PROPERTY, Long.toHexString(System.nanoTime() * 0x9E3779B97F4A7C15L));

  private static final PrintStream OUT = System.out;
  private static final Set<String> MAPPED = new HashSet<>();

  private Report() {}

  static void begin() {
    write(("##envmatrix mark " + MARK + "\n").getBytes(StandardCharsets.UTF_8));
  }

  public static void say(String key, String... fields) {
    write(line(key, fields));
  }

  /** Tabs part the fields. A line break in one is written as \n. */
  public static byte[] line(String key, String... fields) {
    StringBuilder line = new StringBuilder("[" + MARK + "] ##envmatrix " + key + " ");
    for (int i = 0; i < fields.length; i++) {
      String field = fields[i].replace('\t', ' ').replace('\r', ' ');
      line.append(i == 0 ? "" : "\t");
      line.append(field.indexOf('\n') < 0 ? field : field.replace("\n", "\\n"));
    }
    return line.append('\n').toString().getBytes(StandardCharsets.UTF_8);
  }

  /** In one piece, so that no other thread's output gets inside it. */
  public static void write(byte[] line) {
    OUT.write(line, 0, line.length);
    OUT.flush();
  }

  /** Said as a stage begins, so that a JVM which dies in it has already named it. */
  public static void stage(String name) {
    mappedLibraries();
    say("stage", name);
  }

  /** Says how the result was checked. It is a pass only with this line. */
  public static void checked(String how) {
    say("checked", how);
  }

  /** Says that the workload's result needs no kernel. Any other that launches none is no pass. */
  public static void copiesOnly() {
    say("copies-only");
  }

  /** Ends the cell. */
  public static void wrongResult(String evidence) {
    say("wrong-result", evidence);
    System.exit(1);
  }

  /** The user's entry is wrong. The caller throws the result, to end the cell. */
  public static RuntimeException mistake(String sentence) {
    say("mistake", sentence);
    return new IllegalArgumentException(sentence);
  }

  /** Names the newly mapped libraries that may be CUDA's; the controller knows which are. */
  public static synchronized void mappedLibraries() {
    for (String path : mapped("/libcu", "/libnv", "/libnpp")) {
      if (MAPPED.add(path)) {
        say("mapped", path);
      }
    }
  }

  /** The mapped files whose path holds one of these texts. */
  public static Set<String> mapped(String... markers) {
    Set<String> paths = new LinkedHashSet<>();
    try (BufferedReader maps =
        new BufferedReader(
            new InputStreamReader(
                new FileInputStream("/proc/self/maps"), StandardCharsets.UTF_8))) {
      for (String line = maps.readLine(); line != null; line = maps.readLine()) {
        int path = line.indexOf('/');
        for (int i = 0; path >= 0 && i < markers.length; i++) {
          if (line.indexOf(markers[i], path) >= 0) {
            paths.add(line.substring(path).replace(" (deleted)", ""));
          }
        }
      }
    } catch (IOException e) {
      say("trouble", "The mapped libraries cannot be listed: " + e);
    }
    return paths;
  }
}
