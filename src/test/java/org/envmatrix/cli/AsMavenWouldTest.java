package org.envmatrix.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.envmatrix.project.SmallProject.dependencies;
import static org.envmatrix.project.SmallProject.pom;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.Heavy;
import org.envmatrix.project.SmallProject;
import org.envmatrix.verdict.Status;
import org.envmatrix.verdict.TestResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs one build's tests with the real Maven and in cells. The same tests have to run and pass. */
@Heavy
class AsMavenWouldTest {
  private static final String JUNIT_5 =
      "org.junit.jupiter:junit-jupiter:5.14.5 <scope>test</scope>";
  private static final String JUNIT_4 = "junit:junit:4.13.2 <scope>test</scope>";
  private static final String TEST = "@org.junit.jupiter.api.Test void ";
  private static final String OLD_TEST = "@org.junit.Test public void ";
  private static final String NEVER = "never() { throw new Error(); }";

  private static final String TOP =
      """
      <packaging>pom</packaging>
      <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
      <build><pluginManagement><plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
        <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version>
          <configuration><systemPropertyVariables><managed>yes</managed></systemPropertyVariables></configuration>
        </plugin>
      </plugins></pluginManagement></build>""";

  private static final Pattern TEST_CASE =
      Pattern.compile("<testcase name=\"([^\"]*)\" classname=\"([^\"]*)\"");

  @TempDir Path folder;
  private final List<String> modules = new ArrayList<>();

  @Test
  void theSameTestsRunAndPass() throws Exception {
    executions();
    patterns();
    methods();
    oldMethods();
    properties();
    folders();
    above();
    scanned();
    freshJvms();
    skipped();
    var user = new Workspace(folder);
    user.write(".mvn/maven.config", "-Dconfigured=yes");
    user.write(
        "pom.xml", pom("top", TOP + "<modules>" + each("<module>%s</module>") + "</modules>"));
    runMaven();
    Path matrix =
        user.matrix(
            "matrix: {cuda: 12.6, jcuda: 12.6.0, workload: [%s]}\nworkloads:\n%s"
                .formatted(
                    String.join(", ", modules), each("  %s: {project: %1$s, tests: true}\n")));

    Cli.Outcome run = user.run(matrix);

    for (String module : modules) {
      List<TestResult> inCells =
          user.cells().stream()
              .filter(cell -> cell.axes().workload().split("\\.")[0].equals(module))
              .flatMap(cell -> Stream.ofNullable(cell.attempt().tests()))
              .flatMap(tests -> tests.each().stream())
              .toList();
      assertThat(inCells)
          .as("%s%n%s", module, run)
          .allMatch(test -> test.outcome() == TestResult.Outcome.PASSED)
          .extracting(TestResult::name)
          .containsExactlyInAnyOrderElementsOf(ranUnderMaven(module));
    }
    assertThat(modules)
        .filteredOn(name -> ranUnderMaven(name).isEmpty())
        .containsExactly("skipped");
    assertThat(user.cells()).allMatch(cell -> cell.verdict().status() == Status.SKIPPED);
    assertThat(user.verdict("_skipped_").evidence()).contains("maven.test.skip");
  }

  private void executions() throws IOException {
    module(
            "executions",
            """
            <configuration><excludes><exclude>**/First*</exclude></excludes><argLine>-Dline=1</argLine></configuration>
            <executions>
              <execution><id>default-test</id><configuration>
                <excludes><exclude>**/Second*</exclude><exclude>Late*</exclude></excludes>
                <systemPropertyVariables><run>first</run></systemPropertyVariables>
              </configuration></execution>
              <execution><id>again</id><goals><goal>test</goal></goals><configuration>
                <includes><include>Second*</include></includes>
                <systemPropertyVariables><run>second</run></systemPropertyVariables>
              </configuration></execution>
              <execution><id>late</id><phase>verify</phase><goals><goal>test</goal></goals></execution>
            </executions>""",
            dependencies(JUNIT_5))
        .source(
            "test",
            "a.FirstTest",
            checks(is("run", "first"), is("line", "1"), is("managed", "yes")))
        .source("test", "a.SecondTest", checks(is("run", "second")))
        .source("test", "a.LateTest", TEST + NEVER);
  }

  private void patterns() throws IOException {
    module(
            "patterns",
            """
            <configuration>
              <includes>
                <include>%regex[.*/Fast.*], !%regex[.*Broken.*]</include>
                <include>a.Exact, deep/**, Che?k.java, *$Inner</include>
              </includes>
              <excludes><exclude>**/deep/Not.*</exclude></excludes>
            </configuration>""",
            dependencies(JUNIT_5, JUNIT_4))
        .source("test", "a.FastOne", checks())
        .source("test", "a.FastBroken", TEST + NEVER)
        .source("test", "a.FastButOld", OLD_TEST + NEVER)
        .source("test", "a.Exact", checks())
        .source("test", "b.Exact", TEST + NEVER)
        .source("test", "a.deep.er.Any", checks())
        .source("test", "a.deep.Not", TEST + NEVER)
        .source("test", "a.Check", checks())
        .source("test", "a.Outer", "public static class Inner {" + checks() + "}")
        .source("test", "a.UsualTest", TEST + NEVER);
  }

  private void methods() throws IOException {
    String three = TEST + "addsOne() {}" + TEST + "sums() {}" + TEST + NEVER;
    module(
            "methods",
            "<configuration><excludes><exclude>**/*</exclude></excludes></configuration>",
            "<properties><test>Some#add*+sums, Most, !#never, %regex[.*Few.class#s.*]</test></properties>"
                + dependencies(JUNIT_5))
        .source("test", "a.Some", three)
        .source("test", "a.Most", three)
        .source("test", "a.Few", three)
        .source("test", "a.UsualTest", TEST + NEVER);
  }

  private void oldMethods() throws IOException {
    module(
            "old",
            "<configuration><excludesFile>left-out.txt</excludesFile></configuration>",
            dependencies(JUNIT_4))
        .write("left-out.txt", "# Too slow.\nSomeTest#never\n")
        .source("test", "a.SomeTest", OLD_TEST + "adds() {}" + OLD_TEST + NEVER);
  }

  private void properties() throws IOException {
    module(
            "properties",
            """
            <configuration>
              <enableAssertions>false</enableAssertions>
              <argLine>@{late} -Dfork=${surefire.forkNumber}</argLine>
              <systemProperties>
                <property><name>old</name><value>yes</value></property>
                <property><name>twice</name><value>first</value></property>
              </systemProperties>
              <systemPropertiesFile>test.properties</systemPropertiesFile>
              <systemPropertyVariables><configured>no</configured></systemPropertyVariables>
              <properties><configurationParameters>
                junit.jupiter.conditions.deactivate = org.junit.*DisabledCondition
              </configurationParameters></properties>
            </configuration>""",
            "<properties><late>-Dlate=yes</late></properties>" + dependencies(JUNIT_5))
        .write("test.properties", "twice=second")
        .source(
            "test",
            "a.SetTest",
            "@org.junit.jupiter.api.Disabled "
                + checks(
                    "!SetTest.class.desiredAssertionStatus()",
                    is("late", "yes"),
                    is("fork", "1"),
                    is("old", "yes"),
                    is("twice", "second"),
                    is("configured", "yes")));
  }

  private void folders() throws IOException {
    module(
            "folders",
            """
            <configuration>
              <workingDirectory>work</workingDirectory>
              <systemPropertyVariables><data>${project.basedir}/src/test/resources</data></systemPropertyVariables>
              <environmentVariables><OUT>${project.build.directory}</OUT></environmentVariables>
            </configuration>""",
            dependencies(JUNIT_5))
        .write("work/here.txt", "x")
        .write("src/test/resources/data.txt", "x")
        .source("main", "a.Main", "")
        .source(
            "test",
            "a.FilesTest",
            checks(
                "new java.io.FileInputStream(\"here.txt\").read() == 'x'",
                "java.nio.file.Files.size(java.nio.file.Path.of(\"here.txt\")) == 1",
                "new java.io.File(\"here.txt\").getAbsoluteFile().exists()",
                "new java.io.File(System.getProperty(\"data\"), \"data.txt\").exists()",
                "new java.io.File(System.getProperty(\"basedir\"), \"target/classes/a/Main.class\").exists()",
                "new java.io.File(\"../target/test-classes/data.txt\").canWrite()",
                "java.io.File.createTempFile(\"out\", null, new java.io.File(System.getenv(\"OUT\"))).exists()"));
  }

  private void above() throws IOException {
    module(
            "above",
            "<configuration><workingDirectory>${basedir}/..</workingDirectory></configuration>",
            dependencies(JUNIT_5))
        .write("src/test/resources/data.txt", "x")
        .source(
            "test",
            "a.AboveTest",
            checks(
                "new java.io.File(\"above/src/test/resources/data.txt\").exists()",
                "new java.io.File(System.getProperty(\"basedir\"), \"target/test-classes\").exists()"));
  }

  private void scanned() throws IOException {
    module("kit", "", dependencies("org.junit.jupiter:junit-jupiter:5.14.5"))
        .source("main", "kit.SharedTest", checks())
        .source("test", "kit.OwnTest", checks());
    module(
            "scans",
            "<configuration><dependenciesToScan><dependency>example:k*</dependency></dependenciesToScan></configuration>",
            dependencies("example:kit:1"))
        .source("test", "a.OwnTest", checks());
  }

  private void freshJvms() throws IOException {
    String first = checks("System.setProperty(\"used\", \"\") == null");
    module(
            "fresh",
            "<configuration><reuseForks>false</reuseForks></configuration>",
            dependencies(JUNIT_5))
        .source("test", "a.OneTest", first)
        .source("test", "a.OtherTest", first);
  }

  private void skipped() throws IOException {
    module(
            "skipped",
            "",
            "<properties><maven.test.skip>true</maven.test.skip></properties>"
                + dependencies(JUNIT_5))
        .source("test", "a.SomeTest", TEST + NEVER);
  }

  private SmallProject module(String name, String surefire, String rest) throws IOException {
    modules.add(name);
    String build =
        """
        <parent><groupId>example</groupId><artifactId>top</artifactId><version>1</version></parent>
        <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>%s</plugin></plugins></build>"""
            .formatted(surefire);
    return new SmallProject(folder.resolve(name)).write("pom.xml", pom(name, build + rest));
  }

  /** A test that passes if all of these expressions are true. */
  private static String checks(String... conditions) {
    return Stream.of(conditions)
        .map(condition -> "org.junit.jupiter.api.Assertions.assertTrue(" + condition + ");\n")
        .collect(Collectors.joining("", TEST + "holds() throws Exception {\n", "}"));
  }

  private static String is(String property, String value) {
    return "\"%s\".equals(System.getProperty(\"%s\"))".formatted(value, property);
  }

  private String each(String format) {
    return modules.stream().map(format::formatted).collect(Collectors.joining());
  }

  private void runMaven() throws Exception {
    Path log = folder.resolve("maven.log");
    Process maven =
        new ProcessBuilder("mvn", "-B", "-q", "test")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(maven.waitFor()).as("%s", Files.readString(log)).isZero();
  }

  private List<String> ranUnderMaven(String module) {
    File[] reports = folder.resolve(module + "/target/surefire-reports").toFile().listFiles();
    return Stream.ofNullable(reports)
        .flatMap(Stream::of)
        .flatMap(report -> TEST_CASE.matcher(contentOf(report)).results())
        .map(test -> test.group(2) + "." + test.group(1))
        .toList();
  }
}
