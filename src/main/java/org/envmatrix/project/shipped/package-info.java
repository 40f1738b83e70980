/**
 * What a program brings along: its bindings, its natives, and the jars that its launcher adds.
 * Start at {@link org.envmatrix.project.shipped.Shipment}.
 */
package org.envmatrix.project.shipped;
