package org.envmatrix.tables;

import java.io.IOException;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.envmatrix.binding.release.ApiTable;

/**
 * Writes the table of the Java that runs this program. A row is a package and its classes, or a
 * class and its members and nested classes, inherited ones included. Names are as in a source, and
 * a method's ends in "()".
 */
public final class UpdateJavaApi {

  private final Map<String, Set<String>> rows = new TreeMap<>();

  private UpdateJavaApi() {}

  public static void main(String[] args) throws IOException {
    var api = new UpdateJavaApi();
    for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
      try (ModuleReader files = module.reference().open()) {
        Module loaded = ModuleLayer.boot().findModule(module.name()).orElseThrow();
        files.list().filter(file -> file.endsWith(".class")).forEach(file -> api.add(loaded, file));
      }
    }
    TableFiles.write(new ApiTable("java"), api.rows);
  }

  private void add(Module module, String file) {
    String packageName = FilenameUtils.getPathNoEndSeparator(file).replace('/', '.');
    if (!module.isExported(packageName)) {
      return;
    }
    Class<?> type = Class.forName(module, packageName + "." + FilenameUtils.getBaseName(file));
    if (isOffered(type.getModifiers()) && type.getCanonicalName() != null) {
      if (!type.isMemberClass()) {
        row(packageName).add(type.getSimpleName());
      }
      namesIn(type).forEach(row(type.getCanonicalName())::add);
    }
  }

  private static Stream<String> namesIn(Class<?> type) {
    Stream<String> members =
        Stream.<Member[]>of(type.getMethods(), type.getDeclaredMethods(), type.getDeclaredFields())
            .flatMap(Stream::of)
            .filter(member -> isOffered(member.getModifiers()))
            .map(member -> member.getName() + (member instanceof Method ? "()" : ""));
    Stream<String> constants = Stream.of(type.getFields()).map(Member::getName);
    Stream<String> nested =
        Stream.of(type.getDeclaredClasses())
            .filter(inner -> isOffered(inner.getModifiers()))
            .map(Class::getSimpleName);
    Stream<String> inherited =
        Stream.<Class<?>>ofNullable(type.getSuperclass()).flatMap(UpdateJavaApi::namesIn);
    return Stream.of(members, constants, nested, inherited).flatMap(names -> names);
  }

  private static boolean isOffered(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private Set<String> row(String scope) {
    return rows.computeIfAbsent(scope, name -> new TreeSet<>());
  }
}
