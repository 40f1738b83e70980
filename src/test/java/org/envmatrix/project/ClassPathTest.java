package org.envmatrix.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.envmatrix.project.SmallProject.dependencies;
import static org.envmatrix.project.SmallProject.pom;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.envmatrix.InputException;
import org.envmatrix.binding.Bindings;
import org.envmatrix.project.shipped.Shipment;
import org.envmatrix.project.shipped.UsedBinding;
import org.envmatrix.storage.Cache;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassPathTest {
  private static final String LIB = dependencies("x:lib:${lib}");

  @TempDir Path home;
  private SmallRepository repository;
  private SmallProject app;

  @BeforeEach
  void publishTwoVersions() throws IOException {
    repository = new SmallRepository(home);
    repository.publish("x:lib:1", "");
    repository.publish("x:lib:2", "");
    app = new SmallProject(home.resolve("my work/app"));
  }

  @Test
  void scopesExclusionsAndManagedVersionsAreMavens() throws IOException {
    repository.publish(
        "x:user:1",
        dependencies(
            "x:lib:1",
            "x:unwanted:1",
            "x:a:1 <optional>true</optional>",
            "x:b:1 <scope>test</scope>"));
    repository.publish("x:checks:1", "");
    repository.publish("x:bom:1", "<packaging>pom</packaging>" + managed("x:lib:2"));
    repository.publish(
        "x:parent:1",
        "<packaging>pom</packaging>" + managed("x:bom:1 <type>pom</type><scope>import</scope>"));
    String exclusion =
        "<exclusions><exclusion><groupId>x</groupId><artifactId>unwanted</artifactId></exclusion></exclusions>";
    app.write(
        "pom.xml",
        pom(
            "app",
            parent("x", "parent")
                + dependencies("x:user:1 " + exclusion, "x:checks:1 <scope>test</scope>")));

    assertThat(classPath(false)).containsExactly("user-1.jar", "lib-2.jar");
    assertThat(classPath(true)).containsExactly("user-1.jar", "lib-2.jar", "checks-1.jar");
  }

  @Test
  void nativesAreThoseOfACell() throws IOException {
    repository.publish("x:os:1", "", "linux-amd64");
    repository.publish(
        "x:by-profile:1",
        dependencies("x:os:1 <classifier>${os}</classifier>")
            + profile("<os><name>linux</name><arch>amd64</arch></os>", "<os>linux-amd64</os>"));
    repository.publish("x:all:1", "", "linux-x86_64", "linux-x86_64-gpu");
    app.write(
        "pom.xml",
        pom(
            "app",
            dependencies(
                "x:by-profile:1",
                "x:all:1 <classifier>${os.detected.classifier}</classifier>",
                "x:all:1 <classifier>linux-x86_64-gpu</classifier>",
                "x:all:1 <classifier>linux-x86</classifier>",
                "x:all:1 <classifier>linux-arm64</classifier>",
                "x:all:1 <classifier>windows-x86_64</classifier>")));

    assertThat(classPath(false))
        .containsExactly(
            "by-profile-1.jar",
            "os-1-linux-amd64.jar",
            "all-1-linux-x86_64.jar",
            "all-1-linux-x86_64-gpu.jar");
  }

  @Test
  void aBindingStaysOnTheClassPathAndIsTracedToWhatBringsIt() throws IOException {
    repository.publish("org.jcuda:jcuda:12.6.0", "");
    repository.publish("org.jcuda:jcuda-vec:1", dependencies("org.jcuda:jcuda:12.6.0"));
    repository.publish("org.bytedeco:javacpp:1.5.11", "");
    app.write(
        "pom.xml",
        pom("app", dependencies("org.jcuda:jcuda-vec:1", "org.bytedeco:javacpp:1.5.11")));

    assertThat(classPath(false))
        .containsExactly("jcuda-vec-1.jar", "jcuda-12.6.0.jar", "javacpp-1.5.11.jar");
    assertThat(repository.open(app).modules().get(0).main().dependencies())
        .extracting("via")
        .containsExactly("", "org.jcuda:jcuda-vec", "");
    assertThat(bindings())
        .containsExactly(new UsedBinding(Bindings.shipped().get("jcuda"), "12.6.0"));
  }

  @Test
  void whatComesWithABindingIsNoBindingOfItsOwn() throws IOException {
    repository.publish("org.bytedeco:cuda:11.6-8.3-1.5.7", "");
    repository.publish(
        "org.nd4j:nd4j-cuda-11.6:1.0.0-M2.1", dependencies("org.bytedeco:cuda:11.6-8.3-1.5.7"));
    repository.publish(
        "org.nd4j:nd4j-cuda-11.6-platform:1.0.0-M2.1",
        dependencies("org.nd4j:nd4j-cuda-11.6:1.0.0-M2.1"));
    app.write("pom.xml", pom("app", dependencies("org.nd4j:nd4j-cuda-11.6-platform:1.0.0-M2.1")));

    assertThat(bindings())
        .containsExactly(new UsedBinding(Bindings.shipped().get("nd4j"), "11.6-1.0.0-M2.1"));
  }

  @Test
  void aModuleFindsItsSiblingsThoughNoneWasInstalled() throws IOException {
    SmallProject top = new SmallProject(app.folder().getParent());
    top.write(
        "pom.xml",
        pom(
                "top",
                "<packaging>pom</packaging><modules><module>app</module><module>deep/core</module></modules>")
            .replace(">1<", ">${revision}<"));
    top.write(".mvn/maven.config", "-Drevision=1\n-Dlib=2");
    String parent = parent("example", "top");
    SmallProject core = top.module("deep/core").write("pom.xml", pom("core", parent + LIB));
    core.source("main", "c.Core", "").source("test", "c.CoreTest", "").build();
    app.write(
        "pom.xml",
        pom(
            "app",
            parent
                + dependencies(
                    "example:core:1", "example:core:1 <type>test-jar</type><scope>test</scope>")));

    Project project = repository.open(app);
    assertThat(project.classPath(project.modules().get(0), true))
        .containsExactly(
            core.classes(), repository.local().resolve("x/lib/2/lib-2.jar"), core.testClasses());
    assertThat(repository.open(top).modules()).extracting("name").containsExactly("app", "core");

    core.source("test", "c.CoreTest", "int more;");
    project.requireBuilt(false);
    assertThatThrownBy(() -> project.requireBuilt(true))
        .hasMessageContainingAll(
            "CoreTest.java of core", "-f '" + top.folder() + "/pom.xml' test-compile");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1-SNAPSHOT, 1-SNAPSHOT", "${revision}, 1-SNAPSHOT", "1, '[1,2)'"})
  void aModuleImportsAnotherThatWasNotInstalled(String written, String wanted) throws IOException {
    SmallProject top = new SmallProject(app.folder().getParent());
    String modules = "<modules><module>app</module><module>bom</module></modules>";
    top.write("pom.xml", pom("top", "<packaging>pom</packaging>" + modules))
        .write(".mvn/maven.config", "-Drevision=1-SNAPSHOT")
        .write(
            "bom/pom.xml",
            pom("bom", "<packaging>pom</packaging>" + managed("x:lib:2"))
                .replace(">1<", ">" + written + "<"));
    String bom = "example:bom:" + wanted + " <type>pom</type><scope>import</scope>";
    app.write("pom.xml", pom("app", managed(bom) + dependencies("x:lib")));

    assertThat(classPath(false)).containsExactly("lib-2.jar");
  }

  @Test
  void aRepositoryOfThePomReplacesCentral() throws IOException {
    repository.publish("x:parent:1", "<packaging>pom</packaging>" + dependencies("x:lib:1"));
    repository.settingsWithoutMirror("");
    app.write("pom.xml", pom("app", parent("x", "parent") + central(repository.url())));

    assertThat(classPath(false)).containsExactly("lib-1.jar");
  }

  @Test
  void aRepositoryOfTheSettingsReplacesThatOfThePom() throws IOException {
    repository.publish("x:parent:1", "<packaging>pom</packaging>" + dependencies("x:lib:1"));
    repository.settingsWithoutMirror(
        "<profiles><profile><id>p</id>%s</profile></profiles>".formatted(central(repository.url()))
            + "<activeProfiles><activeProfile>p</activeProfile></activeProfiles>");
    String empty = home.resolve("empty").toUri().toString();
    app.write("pom.xml", pom("app", parent("x", "parent") + central(empty)));

    assertThat(classPath(false)).containsExactly("lib-1.jar");
  }

  @Test
  void aRepositoryOverPlainHttpIsBlocked() throws IOException {
    repository.settingsWithoutMirror("");
    app.write("pom.xml", pom("app", dependencies("x:lib:1") + central("http://plain.invalid/")));

    assertThatThrownBy(() -> repository.builds(true).open(app.folder()))
        .hasMessageContaining("maven-default-http-blocker");
  }

  @Test
  void damagedSettingsAreNamed() throws IOException {
    repository.settings("<oops>");
    app.write("pom.xml", pom("app", ""));

    refuses("Maven's settings cannot be used");
  }

  @Test
  void anAnswerIsKeptUntilSomethingItRestsOnChanges() throws IOException {
    SmallProject top = new SmallProject(app.folder().getParent());
    top.write(
        "pom.xml", pom("top", "<packaging>pom</packaging><properties><lib>1</lib></properties>"));
    app.write(
        "pom.xml",
        pom(
            "app",
            parent("example", "top")
                + LIB
                + profile("<file><exists>flag</exists></file>", "<lib>${env.LIB}</lib>")));
    assertThat(classPath(false)).containsExactly("lib-1.jar");
    Object first = keptFile();
    assertThat(classPath(false)).containsExactly("lib-1.jar");
    assertThat(keptFile()).isEqualTo(first);

    Path parent = top.folder().resolve("pom.xml");
    var time = Files.getLastModifiedTime(parent);
    top.write("pom.xml", Files.readString(parent).replace("<lib>1", "<lib>2"));
    Files.setLastModifiedTime(parent, time);
    assertThat(classPath(false)).containsExactly("lib-2.jar");

    repository.env.put("LIB", "1");
    assertThat(classPath(false)).containsExactly("lib-2.jar");
    app.write("flag", "");
    assertThat(classPath(false)).containsExactly("lib-1.jar");
    repository.env.put("LIB", "2");
    assertThat(classPath(false)).containsExactly("lib-2.jar");

    repository.settings(profile("<property><name>!absent</name></property>", "<lib>1</lib>"));
    assertThat(classPath(false)).containsExactly("lib-1.jar");

    repository.publish("x:new:1", "");
    Files.writeString(
        repository.local().resolve("x/lib/1/lib-1.pom"), pom("lib", dependencies("x:new:1")));
    assertThat(classPath(false)).containsExactly("lib-1.jar", "new-1.jar");

    Files.delete(repository.local().resolve("x/new/1/new-1.jar"));
    assertThat(classPath(false)).containsExactly("lib-1.jar", "new-1.jar");
  }

  @Test
  void aProfileIsChosenAsForMaven() throws IOException {
    app.write(
        "pom.xml",
        pom("app", "<properties><lib>1</lib></properties>" + LIB + profile("", "<lib>2</lib>")));
    assertThat(classPath(false)).containsExactly("lib-1.jar");
    repository.env.merge("MAVEN_ARGS", " -Pother,p", String::concat);
    assertThat(classPath(false)).containsExactly("lib-2.jar");
  }

  @Test
  void surefireHandsOnNothingOfTheUsersOwn() throws IOException {
    repository.env.put("TOKEN", "secret-1");
    repository.env.merge("MAVEN_ARGS", " -Dgiven=secret-2", String::concat);
    repository.settings(profile("<activeByDefault>true</activeByDefault>", "<key>secret-3</key>"));
    app.write(
        "pom.xml",
        pom(
            "app",
            """
            <properties>
              <token>${env.TOKEN}</token><size>2g</size><argLine>-Xmx${size} -Dkey=${key}</argLine>
            </properties>
            <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>
              <argLine>${argLine} -javaagent:a.jar</argLine>
              <systemPropertyVariables><a>${token}</a><b>${given}</b><c>${size}</c></systemPropertyVariables>
              <environmentVariables><A>${env.TOKEN}</A><B>${basedir}/b</B></environmentVariables>
            </configuration></plugin></plugins></build>"""));

    var surefire = repository.open(app).modules().get(0).tests().get(0);

    assertThat(surefire.jvm().args())
        .containsExactly("-Xmx2g", "-javaagent:a.jar", "-Dc=2g", "-Dbasedir=" + app.folder());
    assertThat(surefire.jvm().env()).isEqualTo(Map.of("B", app.folder() + "/b"));
    assertThat(surefire.notFollowed())
        .containsExactly(
            "a -D in MAVEN_ARGS",
            "the system property a",
            "the system property b",
            "the system property key",
            "the variable A");
  }

  @Test
  void fiveHundredDependenciesKeepTheirOrder() throws IOException {
    String[] all = IntStream.range(0, 500).mapToObj(i -> "x:d" + i + ":1").toArray(String[]::new);
    for (String one : all) {
      repository.publish(one, "");
    }
    app.write("pom.xml", pom("app", dependencies(all)));
    assertThat(classPath(false))
        .hasSize(500)
        .startsWith("d0-1.jar", "d1-1.jar")
        .endsWith("d499-1.jar");
  }

  @Test
  void whatIsWrongIsNamed() throws IOException {
    refuses("There is no folder");
    app.write("notes", "");
    refuses("has no pom.xml");
    app.write("build.sbt", "");
    refuses("only builds of Maven and Gradle");
    app.write("pom.xml", "<project>\n<oops>");
    refuses("Maven cannot read");
    app.write("pom.xml", pom("app", parent("x", "lost")));
    refuses("x:lost:pom:1");
    app.write("pom.xml", pom("app", dependencies("x:lib:3")));
    refuses("x:lib:jar:3");
    app.write(
        "pom.xml",
        pom("app", "<packaging>pom</packaging><modules><module>gone</module></modules>"));
    refuses("gone");
    app.write(
        "pom.xml", pom("app", "<packaging>pom</packaging><modules><module>.</module></modules>"));
    refuses("no module with classes");

    app.write("pom.xml", pom("app", dependencies("x:lib:1")));
    assertThatThrownBy(() -> repository.builds(true).open(app.folder()))
        .hasMessageContaining("offline");
  }

  @ParameterizedTest
  @CsvSource({
    "<project><modelVersion>4.1.0</modelVersion>",
    "<project xmlns='http://maven.apache.org/POM/4.1.0'>"
  })
  void aPomOfMaven4IsRefusedAlsoFromAModuleBelowIt(String start) throws IOException {
    app.write(
        "pom.xml", start + "<subprojects><subproject>old</subproject></subprojects></project>");
    refuses("has the model version 4.1.0 of Maven 4, which is not supported");

    app = app.module("old").write("pom.xml", pom("old", ""));
    refuses("has the model version 4.1.0 of Maven 4, which is not supported");
  }

  @Test
  void propertiesThatOnlyMaven4ReadsAreRefused() throws IOException {
    app.write("pom.xml", pom("app", "<!-- <modelVersion>4.1.0 -->" + dependencies("x:lib:1")));
    assertThat(classPath(false)).containsExactly("lib-1.jar");
    app.write(".mvn/maven-user.properties", "lib=2");
    refuses("maven-user.properties sets properties of Maven 4");
  }

  @Test
  void aModuleThatDoesNotResolveIsLeftOutUntilItDoes() throws IOException {
    String modules = "<modules><module>a</module><module>b</module><module>c</module></modules>";
    app.write("pom.xml", pom("top", "<packaging>pom</packaging>" + modules))
        .write("a/pom.xml", pom("lacking", dependencies("x:lib:3")))
        .write("b/pom.xml", pom("sound", dependencies("x:lib:1")))
        .write("c/pom.xml", "<project><oops>");

    Project project = repository.open(app);
    assertThat(project.modules()).extracting("name").containsExactly("sound");
    assertThat(project.unresolved()).extracting("name").containsExactly("lacking", "c");
    assertThat(project.unresolved().get(0).reason()).contains("x:lib:jar:3");

    repository.publish("x:lib:3", "");
    assertThat(repository.open(app).modules())
        .extracting("name")
        .containsExactly("lacking", "sound");
  }

  private void refuses(String message) {
    assertThatThrownBy(() -> repository.open(app))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private List<String> classPath(boolean tests) throws IOException {
    Project project = repository.open(app);
    return project.classPath(project.modules().get(0), tests).stream()
        .map(entry -> entry.getFileName().toString())
        .toList();
  }

  /** Changes when the file is written anew. */
  private Object keptFile() throws IOException {
    Path file = home.resolve("cache/projects").toFile().listFiles()[0].toPath();
    return Files.readAttributes(file, "unix:ino,lastModifiedTime");
  }

  private static String managed(String dependency) {
    return "<dependencyManagement>" + dependencies(dependency) + "</dependencyManagement>";
  }

  private static String central(String url) {
    return "<repositories><repository><id>central</id><url>%s</url></repository></repositories>"
        .formatted(url);
  }

  private static String parent(String group, String artifact) {
    return "<parent><groupId>%s</groupId><artifactId>%s</artifactId><version>1</version></parent>"
        .formatted(group, artifact);
  }

  private static String profile(String activation, String properties) {
    return "<profiles><profile><id>p</id><activation>%s</activation><properties>%s</properties></profile></profiles>"
        .formatted(activation, properties);
  }

  private List<UsedBinding> bindings() throws IOException {
    Project project = repository.open(app);
    return new Shipment(
            project.classPath(project.modules().get(0), false),
            DeclaredJars.of(project, project.modules(), false),
            Bindings.shipped(),
            Cache.open(app.folder().resolveSibling("cache")))
        .bindings();
  }
}
