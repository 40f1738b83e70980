package org.envmatrix.workload.user;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;

/** A log that native code in this process appends to. */
final class GrowingFile {
  /** The logs are in memory, and count as the cell's. */
  private static final long MAX_BYTES = 8 << 20;

  /** A long log is read in pieces, since the heap is the program's. */
  private static final int PIECE_BYTES = 256 << 10;

  private final RandomAccessFile file;
  private long position;

  GrowingFile(File path) throws IOException {
    file = new RandomAccessFile(path, "rw");
  }

  void skipToEnd() throws IOException {
    position = file.length();
  }

  /** The next whole lines, each with its line break. Empty if none has been added. */
  String nextLines() throws IOException {
    long length = file.length();
    position = Math.min(position, length);
    byte[] bytes = new byte[(int) Math.min(length - position, PIECE_BYTES)];
    file.seek(position);
    file.readFully(bytes);
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    int whole = text.lastIndexOf('\n') + 1;
    if (whole == 0 && bytes.length == PIECE_BYTES) {
      throw new IOException("The loader's log has a line of over " + PIECE_BYTES + " bytes.");
    }
    position += whole;
    return text.substring(0, whole);
  }

  /** Frees the room of a long log, if all of it has been read. */
  void discardIfRead() throws IOException {
    if (position > MAX_BYTES && position == file.length()) {
      file.setLength(0);
      position = 0;
    }
  }
}
