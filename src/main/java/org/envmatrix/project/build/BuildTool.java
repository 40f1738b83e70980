package org.envmatrix.project.build;

/** The tools whose builds can be read. */
public enum BuildTool {
  MAVEN("Maven", "mvn test"),
  GRADLE("Gradle", "gradle test");

  private final String title;
  private final String testCommand;

  BuildTool(String title, String testCommand) {
    this.title = title;
    this.testCommand = testCommand;
  }

  public String title() {
    return title;
  }

  /** How a message names the tool's own run of the tests. */
  public String testCommand() {
    return testCommand;
  }
}
