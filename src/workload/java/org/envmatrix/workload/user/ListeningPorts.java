package org.envmatrix.workload.user;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Set;
import java.util.TreeSet;

/** The TCP ports on which something listens. A cell has a network of its own. */
final class ListeningPorts {
  private static final String LISTENS = "0A";

  private ListeningPorts() {}

  static Set<String> find() throws IOException {
    Set<String> ports = new TreeSet<>();
    for (String name : new String[] {"tcp", "tcp6"}) {
      Path table = Paths.get("/proc/self/net", name);
      if (Files.exists(table)) {
        for (String row : Files.readAllLines(table)) {
          // The row's number, the local ADDRESS:PORT, the remote one, and the state.
          String[] fields = row.trim().split("\\s+");
          if (fields[3].equals(LISTENS)) {
            ports.add(Integer.toString(Integer.parseInt(fields[1].split(":")[1], 16)));
          }
        }
      }
    }
    return ports;
  }
}
