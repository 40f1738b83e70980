package org.envmatrix.report.table;

import java.util.List;
import org.envmatrix.report.square.Square;
import org.envmatrix.verdict.CellResult;

/**
 * One version of a binding, or with no binding one workload, with one CUDA. That is what summaries
 * speak of.
 *
 * @param results all of them but those of cells that were broken on purpose
 */
public record Pair(String version, String cuda, Square square, List<CellResult> results) {}
