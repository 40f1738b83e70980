/**
 * Turns text from outside into findings and stated facts, by the tables beside this package. {@link
 * Messages} and {@link StatedFacts} are the ways in, and {@link PastedText} undoes what pasting
 * does to a log. Nothing here decides a cause from more than one message.
 */
package org.envmatrix.diagnosis.text;
