package org.envmatrix.tables;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.envmatrix.binary.ClassFile;
import org.envmatrix.binding.release.ApiTable;
import org.envmatrix.project.classes.ClassPath;

/** Adds the classes of some jars to a binding's table: {@code UpdateApi BINDING JAR...}. */
public final class UpdateApi {

  private UpdateApi() {}

  public static void main(String[] args) throws IOException {
    var table = new ApiTable(args[0]);
    Map<String, Set<String>> api = new TreeMap<>();
    table
        .rows(name -> true)
        .forEach(row -> api.put(row.get(0), new TreeSet<>(row.subList(1, row.size()))));
    for (String jar : List.of(args).subList(1, args.length)) {
      try (var classes = new ClassPath(Path.of(jar))) {
        for (String name : classes.classesIn(Path.of(jar))) {
          add(classes.find(name).orElseThrow(), api.computeIfAbsent(name, n -> new TreeSet<>()));
        }
      }
    }
    TableFiles.write(table, api);
  }

  private static void add(ClassFile type, Set<String> members) {
    var methods = type.methods().values();
    Set<String> names = methods.stream().map(ClassFile.Method::name).collect(Collectors.toSet());
    type.memberNames().filter(name -> !names.contains(name)).forEach(members::add);
    for (ClassFile.Method method : methods) {
      if ((method.access() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0) {
        String descriptor = method.descriptor();
        members.add(method.name() + descriptor.substring(0, descriptor.indexOf(')') + 1));
      }
    }
  }
}
