package org.envmatrix;

/** The user's input is wrong. The message is complete: where, what, and how to put it right. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
