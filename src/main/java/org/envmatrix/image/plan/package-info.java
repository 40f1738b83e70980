/**
 * Works out what a cell is made of and what runs in it, without building anything. {@link
 * Blueprints} is the way in. It uses the rooms recipe, local and layer.
 */
package org.envmatrix.image.plan;
