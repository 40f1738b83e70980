/**
 * Bundles: finished cells in one file, for a host with no network. {@link BundleWriter} writes one,
 * and {@link BundleSource} runs it. {@link InputFile} opens a file that may be a bundle or a matrix
 * file. It uses the room source.
 */
package org.envmatrix.run.bundle;
