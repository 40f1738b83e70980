package org.envmatrix.workload.user;

/** Stands in for a program that ended before the harness could load the classes that it uses. */
public final class Nothing {
  private Nothing() {}

  public static void main(String[] args) {}
}
