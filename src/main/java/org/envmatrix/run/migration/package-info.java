/**
 * All that is known of the bundles and locks of envmatrix 0.1.0. Their readers call it, so that no
 * other code meets an old form. Matrix files and results have only gained optional fields.
 */
package org.envmatrix.run.migration;
