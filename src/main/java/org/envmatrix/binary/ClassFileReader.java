package org.envmatrix.binary;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.envmatrix.binary.ClassFile.Method;
import org.envmatrix.binary.ClassFile.Reference;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a {@link ClassFile} of the tree that ASM reads. */
final class ClassFileReader {

  private final List<String> namedByAnnotations = new ArrayList<>();

  ClassFile read(byte[] bytes) {
    int version = (bytes[6] & 0xff) << 8 | (bytes[7] & 0xff);
    // ASM refuses a version that it does not know, though the parts read here stay the same.
    byte[] known = bytes.clone();
    known[6] = 0;
    known[7] = (byte) Math.min(version, Opcodes.V17);
    var type = new ClassNode();
    new ClassReader(known).accept(type, ClassReader.SKIP_FRAMES);

    List<String> annotations = annotations(type.visibleAnnotations, type.invisibleAnnotations);
    Map<String, Method> methods = new LinkedHashMap<>();
    type.methods.forEach(method -> methods.put(method.name + method.desc, method(method)));
    return new ClassFile(
        dotted(type.name),
        ClassFile.javaOf(version),
        (type.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE)) == 0,
        type.sourceFile,
        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
            .filter(parent -> !parent.equals("java/lang/Object"))
            .map(ClassFileReader::dotted)
            .toList(),
        annotations,
        namedByAnnotations,
        type.innerClasses.stream()
            .filter(in -> type.name.equals(in.outerName) && (in.access & Opcodes.ACC_STATIC) == 0)
            .map(in -> dotted(in.name))
            .toList(),
        type.fields.stream().map(field -> field.name).toList(),
        methods);
  }

  private Method method(MethodNode code) {
    List<String> annotations = annotations(code.visibleAnnotations, code.invisibleAnnotations);
    var method =
        new Method(
            code.name, code.desc, code.access, annotations, new ArrayList<>(), new ArrayList<>());
    for (AbstractInsnNode step : code.instructions) {
      if (step instanceof MethodInsnNode call) {
        method.references().add(new Reference(dotted(call.owner), call.name + call.desc));
      } else if (step instanceof FieldInsnNode field) {
        method.references().add(new Reference(dotted(field.owner), field.name));
      } else if (step instanceof InvokeDynamicInsnNode call) {
        Stream.of(call.bsmArgs).forEach(value -> addConstant(value, method));
      } else if (step instanceof LdcInsnNode load) {
        addConstant(load.cst, method);
      }
    }
    return method;
  }

  private static void addConstant(Object value, Method method) {
    if (value instanceof String text) {
      method.strings().add(text);
    } else if (value instanceof Handle to) {
      method.references().add(new Reference(dotted(to.getOwner()), to.getName() + to.getDesc()));
    } else if (value instanceof Type type && type.getSort() == Type.OBJECT) {
      method.references().add(new Reference(type.getClassName(), ""));
    }
  }

  /** Gives their names, and notes the classes that they name. */
  private List<String> annotations(
      @Nullable List<AnnotationNode> visible, @Nullable List<AnnotationNode> invisible) {
    List<AnnotationNode> all =
        Stream.of(visible, invisible).filter(Objects::nonNull).flatMap(List::stream).toList();
    noteClassesIn(all);
    return all.stream().map(annotation -> Type.getType(annotation.desc).getClassName()).toList();
  }

  private void noteClassesIn(@Nullable Object value) {
    if (value instanceof List<?> values) {
      values.forEach(this::noteClassesIn);
    } else if (value instanceof AnnotationNode annotation) {
      noteClassesIn(annotation.values);
    } else if (value instanceof Type type) {
      namedByAnnotations.add(type.getClassName());
    } else if (value instanceof String text && text.indexOf('#') > 0) {
      namedByAnnotations.add(text.substring(0, text.indexOf('#'))); // CLASS#METHOD
    }
  }

  private static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }
}
