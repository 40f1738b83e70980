/**
 * The web pages, whose templates, style and script are resources of this package. The way in is
 * {@link org.envmatrix.report.page.HtmlPage}. It uses {@code table}, the bindings' recipes, and
 * {@code compat} for drivers and GPUs.
 */
package org.envmatrix.report.page;
