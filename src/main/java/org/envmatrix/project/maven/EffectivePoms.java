package org.envmatrix.project.maven;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.apache.maven.model.building.DefaultModelBuilderFactory;
import org.apache.maven.model.building.DefaultModelBuildingRequest;
import org.apache.maven.model.building.ModelBuilder;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelProblem;
import org.apache.maven.model.interpolation.ModelInterpolator;
import org.apache.maven.model.path.ProfileActivationFilePathInterpolator;
import org.apache.maven.model.profile.ProfileActivationContext;
import org.apache.maven.model.resolution.ModelResolver;
import org.apache.maven.project.ProjectBuildingRequest;
import org.apache.maven.project.ProjectModelResolver;
import org.apache.maven.settings.SettingsUtils;
import org.codehaus.plexus.interpolation.InterpolationException;
import org.eclipse.aether.impl.RemoteRepositoryManager;
import org.envmatrix.InputException;
import org.envmatrix.project.build.Inputs;

/** Builds the effective POM of a module, once, when it is first asked for. */
final class EffectivePoms {
  private final UserMaven maven;
  private final Reactor reactor;
  private final ModelBuilder builder;
  private final Map<Path, Model> built = new HashMap<>();

  EffectivePoms(UserMaven maven, Reactor reactor) {
    this.maven = maven;
    this.reactor = reactor;
    builder = new Factory().newInstance();
  }

  synchronized Model of(Path pom) {
    return built.computeIfAbsent(pom, this::build);
  }

  private Model build(Path pom) {
    maven.inputs.note(Inputs.Kind.EDITED, pom);
    Maven4.refuseModel(pom);
    ModelBuildingRequest request =
        new DefaultModelBuildingRequest()
            .setPomFile(pom.toFile())
            .setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MAVEN_2_0)
            .setLocationTracking(true)
            .setProfiles(
                maven.settings.getProfiles().stream()
                    .map(SettingsUtils::convertFromSettingsProfile)
                    .toList())
            .setActiveProfileIds(
                Stream.concat(
                        maven.settings.getActiveProfiles().stream(),
                        maven.arguments.activeProfiles.stream())
                    .toList())
            .setInactiveProfileIds(maven.arguments.inactiveProfiles)
            .setSystemProperties(UserMaven.properties(maven.system))
            .setUserProperties(UserMaven.properties(maven.arguments.properties))
            .setModelResolver(parentsAndImports());
    try {
      return builder.build(request).getEffectiveModel();
    } catch (ModelBuildingException e) {
      String problem =
          e.getProblems().stream()
              .filter(found -> found.getSeverity() != ModelProblem.Severity.WARNING)
              .findFirst()
              .map(EffectivePoms::describe)
              .orElse(e.getMessage());
      throw new InputException("Maven cannot read %s: %s".formatted(pom, problem), e);
    }
  }

  /** Finds them among the build's modules, else in the repositories. */
  private ModelResolver parentsAndImports() {
    return new ProjectModelResolver(
        maven.session(reactor),
        null,
        maven.context.repositorySystem(),
        maven.context.lookup().lookup(RemoteRepositoryManager.class).orElseThrow(),
        maven.context.remoteRepositories(),
        ProjectBuildingRequest.RepositoryMerging.POM_DOMINANT,
        null);
  }

  private static String describe(ModelProblem problem) {
    String line = problem.getLineNumber() > 0 ? " (line " + problem.getLineNumber() + ")" : "";
    return problem.getMessage().strip().replaceAll("\\s+", " ") + line;
  }

  private final class Factory extends DefaultModelBuilderFactory {
    @Override
    protected ModelInterpolator newModelInterpolator() {
      ModelInterpolator usual = super.newModelInterpolator();
      return (model, folder, request, problems) -> {
        PrivateValues.of(maven).hideIn(model);
        return usual.interpolateModel(model, folder, request, problems);
      };
    }

    /** Notes each file whose presence switches a profile on or off. */
    @Override
    protected ProfileActivationFilePathInterpolator newProfileActivationFilePathInterpolator() {
      return new ProfileActivationFilePathInterpolator() {
        @Override
        public String interpolate(String path, ProfileActivationContext context)
            throws InterpolationException {
          String file = super.interpolate(path, context);
          if (file != null) {
            maven.inputs.note(Inputs.Kind.PRESENT, file);
          }
          return file;
        }
      }.setPathTranslator(newPathTranslator());
    }
  }
}
