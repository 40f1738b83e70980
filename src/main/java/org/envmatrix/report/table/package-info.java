/**
 * What every format shows: a grid for each binding, its footnotes, and the sentences that sum it
 * up. The way in is {@link org.envmatrix.report.table.Tables}, which templates read by name.
 */
package org.envmatrix.report.table;
