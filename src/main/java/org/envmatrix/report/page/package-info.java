/**
 * The web page, whose template, style and script are resources of this package. The ways in are
 * {@link org.envmatrix.report.page.HtmlPage} and {@link org.envmatrix.report.page.CellListPage}. It
 * uses {@code table}, the bindings' recipes, and {@code compat} for drivers and GPUs.
 */
package org.envmatrix.report.page;
