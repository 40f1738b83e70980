/**
 * Turns results into everything that people read. Its rooms, of which each uses only those before
 * it, are {@code text}, {@code square}, {@code table}, {@code format}, {@code page} and {@code
 * folder}. Nothing here needs an engine or the network.
 */
package org.envmatrix.report;
