/**
 * The tables for a terminal and as Markdown, SVG, CSV and JUnit XML, and the gate's findings. A
 * class here works out only what its template, a resource of this package, cannot read from {@code
 * table}.
 */
package org.envmatrix.report.format;
