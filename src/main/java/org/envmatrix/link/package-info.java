/** Says what natives need, and whether it is there. */
package org.envmatrix.link;
