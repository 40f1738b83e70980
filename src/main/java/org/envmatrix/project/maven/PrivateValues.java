package org.envmatrix.project.maven;

import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Keeps the user's variables and settings out of what Surefire would hand to tests. They may be
 * secrets, and a cell's command ends up in bundles and images.
 *
 * @param names the properties that come from the user and not from the project
 */
record PrivateValues(Set<String> names) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]*)}");

  /** What stands in for a private value. It looks like any other that is unfilled. */
  static final String HIDDEN = "@{private}";

  /** These are only ever read as a flag or a number, so nothing of their text is kept. */
  private static final Set<String> SWITCHES =
      Set.of("skip", "skipTests", "skipExec", "enableAssertions", "reuseForks", "forkCount");

  static PrivateValues of(UserMaven maven) {
    Set<String> names = new HashSet<>(maven.arguments.fromEnvironment);
    maven
        .settings
        .getProfiles()
        .forEach(in -> names.addAll(in.getProperties().stringPropertyNames()));
    return new PrivateValues(names);
  }

  /** Takes a model that is not interpolated yet, and leaves such references unfilled for good. */
  void hideIn(Model model) {
    Properties properties = model.getProperties();
    SurefirePlugin.configurations(model)
        .flatMap(configuration -> Stream.of(configuration.getChildren()))
        .filter(parameter -> !SWITCHES.contains(parameter.getName()))
        .forEach(parameter -> hideIn(parameter, properties));
    for (String name :
        List.of("argLine", "groups", "excludedGroups", "test", "surefire.systemPropertiesFile")) {
      properties.computeIfPresent(name, (same, text) -> hide("" + text, properties));
    }
  }

  private void hideIn(Xpp3Dom element, Properties properties) {
    if (element.getValue() != null) {
      // Surefire itself fills in @{NAME} there, from the same properties.
      String text = element.getValue();
      element.setValue(
          hide(element.getName().equals("argLine") ? text.replace("@{", "${") : text, properties));
    }
    Stream.of(element.getChildren()).forEach(child -> hideIn(child, properties));
  }

  /** What is private in the property argLine is hidden there, so that the rest of it stays. */
  private String hide(String text, Properties properties) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            use -> {
              Set<String> seen = new HashSet<>(Set.of("argLine"));
              return isPrivate(use.group(1), properties, seen)
                  ? HIDDEN
                  : Matcher.quoteReplacement(use.group());
            });
  }

  private boolean isPrivate(String name, Properties properties, Set<String> seen) {
    return name.matches("(env|user)\\..*")
        || names.contains(name)
        || (seen.add(name)
            && REFERENCE
                .matcher(properties.getProperty(name, ""))
                .results()
                .anyMatch(use -> isPrivate(use.group(1), properties, seen)));
  }
}
