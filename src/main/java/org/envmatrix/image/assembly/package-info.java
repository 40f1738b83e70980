/**
 * Turns blueprints into images: {@link Assembler} fetches packages and makes the layers that the
 * cache lacks. {@link ImageLinks} reads a finished image. It uses the rooms plan, oci and layer.
 */
package org.envmatrix.image.assembly;
