/**
 * Text in, causes out. {@link Diagnosis} reads a pasted report, and {@link CellFailure} a cell's
 * log. Both get findings from {@code diagnosis.text} and leave their meaning to {@code
 * compat.check}. {@link MachineReport} is what doctor prints and a report may quote.
 */
package org.envmatrix.diagnosis;
