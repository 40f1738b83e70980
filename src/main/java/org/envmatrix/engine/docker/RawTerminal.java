package org.envmatrix.engine.docker;

import static java.lang.Integer.parseInt;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This process's terminal while it hands on every key as it is, Ctrl-C too. */
final class RawTerminal implements AutoCloseable {
  record Size(int rows, int columns) {}

  private final String before;

  RawTerminal() throws IOException {
    before = stty("-g");
    stty("raw", "-echo");
  }

  /** Null for a terminal that does not know its size. */
  @Nullable Size size() throws IOException {
    Matcher size = Pattern.compile("([1-9]\\d*) ([1-9]\\d*)").matcher(stty("size"));
    return size.matches() ? new Size(parseInt(size.group(1)), parseInt(size.group(2))) : null;
  }

  @Override
  public void close() throws IOException {
    stty(before);
  }

  private static String stty(String... arguments) throws IOException {
    var command = Stream.concat(Stream.of("stty"), Stream.of(arguments)).toList();
    Process stty =
        new ProcessBuilder(command).redirectInput(ProcessBuilder.Redirect.INHERIT).start();
    return new String(stty.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
