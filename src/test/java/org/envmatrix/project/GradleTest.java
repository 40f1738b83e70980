package org.envmatrix.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.envmatrix.project.SmallProject.dependencies;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.envmatrix.InputException;
import org.envmatrix.project.build.BuildModule;
import org.envmatrix.project.build.Dependency;
import org.envmatrix.project.build.TestSettings;
import org.envmatrix.storage.Scratch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gradle takes seconds to start, so each test asks it much at once. */
class GradleTest {
  @TempDir static Path gradleHome;
  @TempDir Path home;
  private SmallRepository repository;
  private SmallProject top;
  private RealGradle gradle;

  @BeforeEach
  void publishTwoVersions() throws IOException {
    repository = new SmallRepository(home);
    repository.publish("x:lib:1", "", "linux-x86_64", "windows-x86_64");
    repository.publish("x:lib:2", "");
    repository.publish("x:user:1", dependencies("x:lib:1"));
    top = new SmallProject(home.toRealPath().resolve("my work"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void classPathsAndSettingsAreGradlesAndNothingOfTheUsersIsKept(boolean old) throws IOException {
    Path usersHome = old ? home.resolve("old") : gradleHome;
    gradle = old ? RealGradle.oldest(usersHome) : RealGradle.newest(usersHome);
    gradle.env.putAll(
        Map.of("TOKEN", "secret-1", "SAME", "on", "ORG_GRADLE_PROJECT_given", "secret-2"));
    new SmallProject(usersHome)
        .write("gradle.properties", "key=secret-3\nsystemProp.passed=secret-4");
    top.write("settings.gradle", "include 'app', 'libs:core', 'packed', 'broken', 'odd'")
        .write(
            "gradle.properties",
            "org.gradle.configuration-cache=true\norg.gradle.unsafe.configuration-cache=true")
        .write(
            "build.gradle",
            "configure(subprojects - project('libs')) { apply plugin: 'java-library'; "
                + repositories()
                + " }")
        .write(
            "libs/core/build.gradle",
            "dependencies { api 'x:user:1' }; jar { from compileJava.destinationDirectory; metaInf { from 'LICENSE' } }")
        .write(
            "packed/build.gradle",
            "jar { from 'natives' }; test { useTestNG(); doFirst {}; enabled = false }")
        .write("odd/build.gradle", "tasks.named('test') { throw new GradleException('No agent') }")
        .write("broken/build.gradle", "dependencies { runtimeOnly 'x:lib:3' }")
        .write(
            "app/build.gradle",
            """
            plugins { id 'application'; id 'jacoco' }
            application { mainClass = 'a.App'; applicationDefaultJvmArgs = ['-Xss2m', "-Dkey=$key"] }
            dependencies {
              implementation project(':libs:core'), project(':packed'), 'x:user:1'
              testImplementation 'x:lib:2'
            }
            test {
              useJUnitPlatform { excludeTags 'slow' }
              exclude '**/Slow*'
              filter { excludeTestsMatching '*.never' }
              maxHeapSize = '1g'
              enableAssertions = false
              forkEvery = 2
              workingDir = file('data')
              systemProperties System.properties.findAll { it.key.startsWith('pass') }
              systemProperties a: "Bearer ${System.getenv('TOKEN')}", b: given, c: key, size: 'large'
              environment A: System.getenv('TOKEN'), SAME: 'on'
            }""");

    Project project = open(top);

    BuildModule app = project.modules().get(0);
    assertThat(project.modules()).extracting("name").containsExactly("app", "libs-core", "packed");
    assertThat(project.unresolved()).extracting("name").containsExactly("broken", "odd");
    assertThat(project.unresolved().toString()).contains("x:lib:3", "No agent");
    assertThat(app.main().classPath().stream().map(this::name))
        .containsExactly(
            "app/build/classes/java/main",
            "app/build/resources/main",
            "libs/core/build/classes/java/main",
            "libs/core/build/resources/main",
            "packed/build/libs/packed.jar",
            "user-1.jar",
            "lib-1.jar");
    assertThat(app.test().classPath().stream().map(this::name))
        .contains("lib-2.jar")
        .doesNotContain("lib-1.jar");
    assertThat(project.dependencies(app, false))
        .filteredOn(jar -> jar.group().equals("x"))
        .extracting(Dependency::via)
        .containsExactly("", "x:user");
    assertThat(app.application())
        .isEqualTo(new BuildModule.Application("a.App", List.of("-Xss2m"), false));

    TestSettings tests = app.tests().get(0);
    assertThat(tests.jvm())
        .isEqualTo(
            new TestSettings.Jvm(
                List.of("-Dsize=large", "-Xmx1g"),
                Map.of("SAME", "on"),
                false,
                app.folder().resolve("data"),
                2));
    assertThat(tests.notFollowed())
        .containsExactlyInAnyOrder(
            TestSettings.property("a"),
            TestSettings.property("b"),
            TestSettings.property("c"),
            TestSettings.variable("A"),
            "the system properties of Gradle's own JVM");
    assertThat(tests.selection().tags().excluded()).containsExactly("slow");
    assertThat(tests.selection().classes().compiled())
        .accepts("a/Checks.class")
        .rejects("a/SlowTest.class");
    assertThat(tests.selection().methods().get(0).compiled())
        .accepts("a/B.class#adds")
        .rejects("a/B.class#never");
    assertThat(project.modules().get(1).tests().get(0).notFollowed()).isEmpty();
    assertThat(project.modules().get(2).tests().get(0))
        .extracting(TestSettings::skippedBy, TestSettings::notFollowed)
        .containsExactly("enabled", List.of("TestNG", "doFirst"));
    assertThatThrownBy(() -> project.requireBuilt(false))
        .hasMessageContainingAll(
            "packed.jar has not been built. Run: gradle -p", ":app:testClasses", ":packed:jar")
        .hasMessageNotContaining("broken");
  }

  @Test
  void anAnswerIsKeptUntilSomethingItRestsOnChanges() throws IOException {
    gradle = RealGradle.newest(gradleHome);
    new SmallProject(home).write("outside.gradle", "ext.lib = file('version.txt').text");
    top.write("version.txt", "1")
        .write("gradle/libs.versions.toml", "[libraries]\nuser = 'x:user:1'")
        .write("settings.gradle", "")
        .write(
            "build.gradle",
            """
            plugins { id 'java' }
            apply from: '../outside.gradle'
            if (file('flag').exists() || System.getenv('FLAG')) { throw new GradleException('Flagged') }
            dependencies { implementation libs.user, "x:lib:$lib", fileTree('lib') }
            """
                + repositories());
    assertThat(jars(top)).containsExactly("user-1.jar", "lib-1.jar");

    gradle.failToStart();
    top.source("main", "a.App", "")
        .write("matrix.yaml", "")
        .write("envmatrix-out/results.json", "");
    assertThat(jars(top)).containsExactly("user-1.jar", "lib-1.jar");
    for (String file :
        List.of(
            "version.txt",
            "../outside.gradle",
            "flag",
            "lib/new.jar",
            "build.gradle",
            "settings.gradle",
            "gradle.properties",
            "gradle.lockfile",
            "gradle/libs.versions.toml",
            "gradle/wrapper/gradle-wrapper.properties",
            "buildSrc/src/main/java/Versions.java",
            gradleHome + "/init.d/new.gradle")) {
      asksGradleAfterAnEditOf(top.folder().resolve(file));
    }
    for (String variable : List.of("FLAG", "ORG_GRADLE_PROJECT_lib")) {
      gradle.env.put(variable, "2");
      refuses("Gradle cannot read");
      gradle.env.remove(variable);
    }
  }

  @Test
  void aSnapshotOrARangeIsThatOfTheLastBuild() throws Exception {
    gradle = RealGradle.newest(gradleHome);
    top.write(
        "build.gradle",
        "plugins { id 'java' }; dependencies { implementation 'x:lib:+' };" + repositories());
    Path versions = home.resolve("remote/x/lib/maven-metadata.xml");
    Files.writeString(
        versions,
        "<metadata><versioning><versions><version>2</version></versions></versioning></metadata>");
    assertThat(jars(top)).containsExactly("lib-2.jar");

    gradle.run(top, "help");
    gradle.failToStart();
    refuses("Gradle cannot read");
  }

  @Test
  void classesAreOutOfDateOnlyIfGradleSaysSo() throws Exception {
    gradle = RealGradle.newest(gradleHome);
    top.write("build.gradle", "plugins { id 'java' }").source("main", "a.App", "");
    assertThatThrownBy(() -> open(top).requireBuilt(true))
        .hasMessageContainingAll(
            "App.java of my-work has not been compiled. Run: gradle -p", " testClasses");
    gradle.run(top, "testClasses");

    top.source("main", "a.App", "");
    open(top).requireBuilt(true);
    gradle.failToStart();
    open(top).requireBuilt(true);
    gradle = RealGradle.newest(gradleHome);

    top.write("src/main/resources/add.cu", "kernel");
    assertThatThrownBy(() -> open(top).requireBuilt(true))
        .hasMessageContaining("has changed since the last build");
    assertThat(top.folder().resolve("build/resources/main/add.cu")).doesNotExist();
    assertThat(top.folder().resolve("build/classes/java/main/a/App.class")).exists();
  }

  @Test
  void aBuildOnAnotherSystemGetsTheNativesOfACell() throws IOException {
    gradle = RealGradle.newest(gradleHome);
    repository.publish("x:tray:1", "", "windows-x86_64");
    top.write(
        "build.gradle",
        "plugins { id 'java' }; dependencies { implementation 'x:lib:1:windows-x86_64', 'x:tray:1:windows-x86_64' };"
            + repositories());
    String system = System.setProperty("os.name", "Windows 11");
    try {
      assertThat(jars(top)).containsExactly("lib-1-linux-x86_64.jar");
    } finally {
      System.setProperty("os.name", system);
    }
  }

  @Test
  void aBuildThatFailsIsRefusedInGradlesWords() throws IOException {
    gradle = RealGradle.newest(gradleHome);
    top.write("build.gradle", "\nthrow new GradleException('No toolkit')");
    refuses("build.gradle' line: 2", "No toolkit", "testClasses' has to work first");
  }

  @Test
  void aWrapperThatCannotDownloadIsNamedAndGivesWayToTheGradleThatBuilds() throws Exception {
    gradle = RealGradle.newest(gradleHome);
    top.write("build.gradle", "plugins { id 'java' }");
    String absent = home.resolve("gradle-9-bin.zip").toUri().toString();
    gradle.run(top, "wrapper", "--no-validate-url", "--gradle-distribution-url", absent);
    Project project = open(top.source("main", "a.App", ""));
    assertThatThrownBy(() -> project.requireBuilt(false)).hasMessageContaining("Run: gradle -p");

    Scratch.delete(top.folder().resolve(".gradle"));
    refuses("cannot download Gradle", "gradle-9-bin.zip");
  }

  @Test
  void aGradleThatCannotBeHadIsNamed() throws IOException {
    top.write("build.gradle.kts", "");
    Map<String, String> env = Map.of("PATH", "" + home, "GRADLE_USER_HOME", "" + home);
    var offline = new ProjectBuilds(home.resolve("cache"), env, true);
    assertThatThrownBy(() -> offline.open(top.folder()))
        .hasMessageContaining("there is no gradle on PATH");

    top.write("gradlew", "")
        .write("gradle/wrapper/gradle-wrapper.jar", "")
        .write(
            "gradle/wrapper/gradle-wrapper.properties",
            "distributionUrl=https\\://gradle.invalid/gradle-9-bin.zip");
    assertThatThrownBy(() -> offline.open(top.folder()))
        .hasMessageContainingAll("has yet to download Gradle", "gradlew' -p");
  }

  private void asksGradleAfterAnEditOf(Path file) throws IOException {
    byte[] before = Files.exists(file) ? Files.readAllBytes(file) : null;
    Path firstNew = file;
    while (!Files.exists(firstNew.getParent())) {
      firstNew = firstNew.getParent();
    }
    top.write(file.toString(), "2");
    assertThatThrownBy(() -> open(top), "after an edit of %s", file)
        .hasMessageContaining("Gradle cannot read");
    if (before == null) {
      Scratch.delete(firstNew);
    } else {
      Files.write(file, before);
    }
    assertThat(jars(top)).hasSize(2);
  }

  private String repositories() {
    return "repositories { maven { url = '%s' } }".formatted(repository.url());
  }

  private Project open(SmallProject project) throws IOException {
    return new ProjectBuilds(home.resolve("cache"), gradle.env, false).open(project.folder());
  }

  private void refuses(String... parts) {
    assertThatThrownBy(() -> open(top))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(parts);
  }

  private List<String> jars(SmallProject folder) throws IOException {
    Project project = open(folder);
    return project.classPath(project.modules().get(0), false).stream().map(this::name).toList();
  }

  private String name(Path entry) {
    return ""
        + (entry.startsWith(top.folder()) ? top.folder().relativize(entry) : entry.getFileName());
  }
}
