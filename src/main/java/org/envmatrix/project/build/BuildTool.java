package org.envmatrix.project.build;

/** The tools whose builds can be read. */
public enum BuildTool {
  MAVEN("mvn test"),
  GRADLE("gradle test");

  private final String testCommand;

  BuildTool(String testCommand) {

    this.testCommand = testCommand;
  }

  /** How a message names the tool's own run of the tests. */
  public String testCommand() {
    return testCommand;
  }
}
