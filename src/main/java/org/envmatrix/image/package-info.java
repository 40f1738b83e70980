/**
 * From a cell to an image. The room recipe says which files make a layer, plan works out a cell's
 * blueprint, and assembly builds it. The rooms layer and oci hold what is built, and local adds the
 * user's files.
 */
package org.envmatrix.image;
