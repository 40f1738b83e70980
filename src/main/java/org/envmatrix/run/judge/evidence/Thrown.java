package org.envmatrix.run.judge.evidence;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An exception that the harness saw.
 *
 * @param position its place among the reports
 * @param subject the thread or test that it ended, or the class that it kept from loading
 * @param frames the methods that were running, innermost first, as CLASS#METHOD
 * @param causes the exception and then its causes, each as CLASS or CLASS: MESSAGE
 */
public record Thrown(int position, String subject, List<String> frames, List<String> causes) {

  /** The classes of the frames. */
  public Stream<String> classes() {
    return frames.stream().map(frame -> frame.substring(0, frame.indexOf('#')));
  }

  /** The innermost cause that starts like this. */
  public Optional<String> cause(Pattern start) {
    return causes.stream()
        .filter(cause -> start.matcher(cause).lookingAt())
        .reduce((outer, inner) -> inner);
  }

  /** The innermost of all causes, if it starts like this. */
  public Optional<String> rootCause(Pattern start) {
    return Optional.of(causes.get(causes.size() - 1))
        .filter(cause -> start.matcher(cause).lookingAt());
  }

  /** The outermost cause that has a message. */
  public String summary() {
    return causes.stream().filter(cause -> cause.contains(": ")).findFirst().orElse(causes.get(0));
  }

  /** What it and its causes say, a line for each. */
  public String text() {
    return String.join("\n", causes);
  }
}
