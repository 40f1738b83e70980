package org.envmatrix.project.build;

import java.util.List;
import java.util.Map;

/**
 * How {@code mvn test} would run a module's tests. Paths into the module start at the working
 * folder.
 *
 * @param includes Surefire's patterns of files, such as {@code **}{@code /*Test.java}
 * @param tags JVM options that tell the cell which tags and categories to run
 */
public record TestSettings(
    List<String> includes,
    List<String> excludes,
    List<String> tags,
    List<String> jvmArgs,
    Map<String, String> env) {}
