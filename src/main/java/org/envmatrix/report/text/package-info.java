/**
 * Keeps text from logs and users' files as text: in a terminal, and in every file that a {@link
 * org.envmatrix.report.text.Template} makes.
 */
package org.envmatrix.report.text;
