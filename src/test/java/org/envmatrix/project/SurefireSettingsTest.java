package org.envmatrix.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.envmatrix.project.SmallProject.pom;

import java.io.IOException;
import java.nio.file.Path;
import org.envmatrix.project.build.TestSettings;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read from a POM for its tests, and what is left unfollowed. */
class SurefireSettingsTest {
  @TempDir Path folder;
  private SmallRepository repository;
  private SmallProject app;

  @BeforeEach
  void open() throws IOException {
    repository = new SmallRepository(folder);
    app = new SmallProject(folder.resolve("app"));
  }

  private TestSettings read(String plugin) throws IOException {
    String build =
        "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>%s</plugin></plugins></build>";
    app.write("pom.xml", pom("app", build.formatted(plugin)));
    return repository.open(app).modules().get(0).tests().get(0);
  }

  private TestSettings configured(String configuration) throws IOException {
    return read("<configuration>" + configuration + "</configuration>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<newInNextRelease>1</newInNextRelease> | newInNextRelease",
        "<suiteXmlFiles><file>testng.xml</file></suiteXmlFiles> | suiteXmlFiles",
        "<rerunFailingTestsCount>2</rerunFailingTestsCount> | rerunFailingTestsCount",
        "<forkCount>0</forkCount> | forkCount",
        "<runOrder>reversealphabetical</runOrder> | runOrder",
        "<argLine>@{jacoco} -Xmx1g</argLine> | a part of argLine",
        "<includes><include>%regex[(]</include></includes> | includes",
        "<excludes><exclude>%regex[a{1,2}]</exclude></excludes> | excludes",
        "<test>SumTest#adds[1]</test> | test",
        "<groups>a.Fast AND a.Small</groups> | groups",
        "<systemPropertiesFile>absent</systemPropertiesFile> | systemPropertiesFile",
        "<properties><listener>a.Own</listener></properties> | properties.listener",
        "<workingDirectory>${env.HOME}</workingDirectory> | workingDirectory"
      })
  void whatIsNotKnownToBeHarmlessIsNamed(String configuration, String name) throws IOException {
    assertThat(configured(configuration).notFollowed()).containsExactly(name);
  }

  @Test
  void settingsForReportsAndSpeedAreHarmless() throws IOException {
    TestSettings settings =
        configured(
            """
            <trimStackTrace>false</trimStackTrace><forkCount>1.5C</forkCount><parallel>all</parallel>
            <rerunFailingTestsCount>0</rerunFailingTestsCount><suiteXmlFiles/>
            <statelessTestsetReporter><disable>true</disable></statelessTestsetReporter>""");

    assertThat(settings.notFollowed()).isEmpty();
  }

  @Test
  void aPropertyCountsUnlessTheConfigurationOverrulesIt() throws IOException {
    app.write(".mvn/maven.config", "-DskipTests -Dsurefire.rerunFailingTestsCount=1");

    assertThat(read("").skippedBy()).isEqualTo("skipTests");
    assertThat(read("").notFollowed()).containsExactly("rerunFailingTestsCount");
    assertThat(configured("<skipTests>false</skipTests>").skippedBy()).isNull();
  }

  @Test
  void theUsualExecutionCanBeSwitchedOff() throws IOException {
    String off = "<execution><id>default-test</id><phase>none</phase></execution>";

    assertThat(read("<executions>" + off + "</executions>").skippedBy()).contains("default-test");
  }

  @Test
  void aChangedFileOfPropertiesIsReadAgain() throws IOException {
    String file = "<systemPropertiesFile>test.properties</systemPropertiesFile>";
    app.write("test.properties", "size=1");
    assertThat(configured(file).jvm().args()).contains("-Dsize=1");

    app.write("test.properties", "size=2");

    assertThat(configured(file).jvm().args()).contains("-Dsize=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../db.properties", "secrets.properties", ".properties"})
  void aFileOfPropertiesThatMayBePrivateIsNotRead(String name) throws IOException {
    app.write("pom.xml", "").write(name, "password=secret-1");

    TestSettings settings = configured("<systemPropertiesFile>" + name + "</systemPropertiesFile>");

    assertThat(settings.toString()).doesNotContain("secret-1");
    assertThat(settings.notFollowed()).contains("systemPropertiesFile");
  }

  @Test
  void theUsersOwnValuesSwitchTestsAndShowNowhere() throws IOException {
    repository.env.put("TOKEN", "secret-1");
    repository.env.merge(
        "MAVEN_ARGS", " -Dsecret-2=secret-3 -DargLine=-Dsecret-4=1 -Dquick=true", String::concat);

    TestSettings settings =
        read(
            """
            <executions><execution><id>default-test</id><configuration>
              <skipTests>${quick}</skipTests>
              <groups>${env.TOKEN}</groups>
              <systemProperties><property><name>${env.TOKEN}</name><value>1</value></property></systemProperties>
              <properties><configurationParameters>${env.TOKEN}=1</configurationParameters></properties>
            </configuration></execution></executions>""");

    assertThat(settings.skippedBy()).isEqualTo("skipTests");
    assertThat(settings.notFollowed()).contains("groups", "systemProperties", "a part of argLine");
    assertThat(settings.toString()).doesNotContain("secret");
  }
}
