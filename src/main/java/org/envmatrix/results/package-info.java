/**
 * Results as data. {@link org.envmatrix.results.ResultsFile} reads and writes results.json, and
 * {@link org.envmatrix.results.Merge} joins the results of shards and hosts. {@link
 * org.envmatrix.results.Comparison} holds them against a baseline, and {@link
 * org.envmatrix.results.Expectations} against the matrix file. Putting them into words is left to
 * {@code report}.
 */
package org.envmatrix.results;
