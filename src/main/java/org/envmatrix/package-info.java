/**
 * The few things that every package needs: bad input and our own trouble as exceptions, enums as
 * words, grouping, and the wording of sizes, near misses and I/O failures. This package uses no
 * other. docs/architecture.md gives the order of all the others.
 */
package org.envmatrix;
