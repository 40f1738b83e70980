package org.envmatrix.verdict;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.envmatrix.Records;
import org.envmatrix.storage.Json;

/**
 * Goes through the fields of any finding, so that a new kind is stored and redacted like the rest.
 */
final class FindingFields {
  private static final String KIND = "kind";

  private FindingFields() {}

  /** Empty fields are left out. */
  static ObjectNode write(Finding finding) {
    ObjectNode json = Json.MAPPER.createObjectNode().put(KIND, kind(finding.getClass()));
    for (RecordComponent field : finding.getClass().getRecordComponents()) {
      Object value = value(finding, field);
      if (!value.equals("") && !value.equals(List.of()) && !value.equals(false)) {
        json.putPOJO(field.getName(), value);
      }
    }
    return json;
  }

  /** Empty for a kind or a value that only a later release knows. */
  static Optional<Finding> read(JsonNode json) {
    try {
      return kinds(Finding.class)
          .filter(type -> kind(type).equals(json.path(KIND).asText()))
          .findFirst()
          .map(
              type ->
                  (Finding)
                      Records.make(
                          type, field -> read(json.path(field.getName()), field.getType())));
    } catch (IllegalArgumentException unknownValue) {
      return Optional.empty();
    }
  }

  static Finding edited(Finding finding, UnaryOperator<String> edit) {
    return Records.make(finding.getClass(), field -> edited(value(finding, field), edit));
  }

  static Stream<Class<?>> kinds(Class<?> type) {
    return type.isRecord()
        ? Stream.of(type)
        : Stream.of(type.getPermittedSubclasses()).flatMap(FindingFields::kinds);
  }

  static String kind(Class<?> type) {
    var kind = new StringBuilder();
    for (char letter : type.getSimpleName().toCharArray()) {
      kind.append(Character.isUpperCase(letter) ? "-" + Character.toLowerCase(letter) : letter);
    }
    return kind.substring(1);
  }

  private static Object read(JsonNode value, Class<?> type) {
    if (type == String.class) {
      return value.asText("");
    } else if (type == List.class) {
      return value.valueStream().map(JsonNode::asText).toList();
    }
    // A flag that is left out is false. An enum has no such default, and is refused.
    return type == boolean.class
        ? value.asBoolean()
        : Json.MAPPER.convertValue(value.asText("?"), type);
  }

  private static Object edited(Object value, UnaryOperator<String> edit) {
    if (value instanceof List<?> list) {
      return list.stream().map(item -> edited(item, edit)).toList();
    }
    return value instanceof String text && !text.isEmpty() ? edit.apply(text) : value;
  }

  static Object value(Finding finding, RecordComponent field) {
    try {
      return field.getAccessor().invoke(finding);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
