package org.envmatrix.matrix;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.envmatrix.Word;
import org.jspecify.annotations.Nullable;

/** One dimension of a matrix. The order of the constants is that of ids, files and tables. */
public enum Axis implements Word {
  CUDA("CUDA", null, Form.MAJOR_MINOR),
  /** The version of the cell's binding. Files spell this axis with the binding's own name. */
  BINDING("binding", null, null),
  /** Only a cell for which the matrix file chose a cuDNN has a value on this axis. */
  CUDNN("cuDNN", Cell.ABSENT, Form.MAJOR),
  WORKLOAD("workload", "vector-add", null),
  JAVA("Java", "17", Form.NUMBERS),
  BASE("base", "glibc-2.34", null),
  FAULT("fault", "none", null);

  /** How the versions on an axis are written. */
  enum Form {
    MAJOR("[1-9][0-9]?", "the major version alone, such as 9"),
    MAJOR_MINOR("(0|[1-9][0-9]*)(\\.(0|[1-9][0-9]*)){1,2}", "MAJOR.MINOR, such as 12.6"),
    NUMBERS("(0|[1-9][0-9]*)(\\.(0|[1-9][0-9]*))*", "a number, such as 17");

    final Pattern pattern;
    final String advice;

    Form(String pattern, String advice) {
      this.pattern = Pattern.compile(pattern);
      this.advice = advice;
    }
  }

  /** On the axis of CUDA or of a binding: every release in a list, and any in a pattern. */
  public static final String ALL = "all";

  private static final Map<String, Axis> BY_WORD =
      Stream.of(values()).collect(Collectors.toMap(Axis::word, axis -> axis));

  private final String title;
  private final @Nullable String defaultValue;
  private final @Nullable Form form;

  Axis(String title, @Nullable String defaultValue, @Nullable Form form) {
    this.title = title;
    this.defaultValue = defaultValue;
    this.form = form;
  }

  /** The axis that a key of a file stands for. A key that names no other axis names a binding. */
  public static Axis ofKey(String key) {
    return BY_WORD.getOrDefault(key, BINDING);
  }

  /** How files and options spell this axis for the cells of one binding. */
  public String key(String binding) {
    return this == BINDING ? binding : word();
  }

  /** The name in a sentence. The binding's axis goes by the title of the cell's own binding. */
  public String title() {
    return title;
  }

  /** Null where the matrix file has to give a value. */
  public @Nullable String defaultValue() {
    return defaultValue;
  }

  /** Null where recipes say what a value may be. */
  @Nullable Form form() {
    return form;
  }

  /**
   * This axis's part of a cell's id, which is empty where the id does not name it. A new axis has
   * to leave the ids of today as they are.
   */
  String inId(Cell cell) {
    String value = cell.get(this);
    return switch (this) {
      case CUDA, BINDING, CUDNN, JAVA ->
          value.equals(Cell.ABSENT) ? "" : key(cell.binding()) + "-" + value;
      case WORKLOAD, BASE -> value;
      case FAULT -> value.equals(defaultValue) ? "" : value;
    };
  }
}
