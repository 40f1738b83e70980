/**
 * From findings to causes. {@link Checks} is the way in: it takes an environment and findings,
 * whoever made them, and gives causes with their confidence, remedies and the questions that would
 * decide. It reads no text. What differs between frameworks is in the rows of {@code Habit}.
 */
package org.envmatrix.compat.check;
