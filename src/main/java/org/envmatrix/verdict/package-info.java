/**
 * What became of a cell: its {@link Verdict}, and around that the {@link CellResult} with its host
 * and its log. A {@link Finding} is one thing that went wrong, in a cell, on a machine or in a
 * report, and an {@link Explanation} has it in words with its cause and remedy. All are plain
 * values.
 */
package org.envmatrix.verdict;
