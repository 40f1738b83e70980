package org.envmatrix.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.envmatrix.cuda.CudaLibrary;

/** The libraries of CUDA whose names stand in a native as text, which it may pass to dlopen. */
public final class NamedLibraries {
  private static final Pattern NAME =
      Pattern.compile("lib[\\w-]{4,24}\\.so(\\.\\d{1,3}){0,3}(?=\\x00)");
  private static final int BLOCK = 1 << 20;
  private static final int LONGEST_NAME = 64;

  private NamedLibraries() {}

  public static List<String> in(Path library) throws IOException {
    Set<String> names = new TreeSet<>();
    ByteBuffer bytes = ByteBuffer.allocate(BLOCK + LONGEST_NAME);
    try (FileChannel file = FileChannel.open(library)) {
      for (long start = 0; file.read(bytes.clear(), start) > 0; start += BLOCK) {
        var text = new String(bytes.array(), 0, bytes.position(), ISO_8859_1);
        Matcher name = NAME.matcher(text);
        for (int at = text.indexOf("lib"); at >= 0; at = text.indexOf("lib", at + 1)) {
          if (name.region(at, text.length()).lookingAt()) {
            names.add(name.group());
          }
        }
      }
    }
    return names.stream().filter(name -> CudaLibrary.of(name).isPresent()).toList();
  }
}
