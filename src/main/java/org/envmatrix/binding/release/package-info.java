/**
 * What each release of a binding needs. {@link BindingTable} is the way in: it reads tables that
 * tools/update-tables measures from the real jars, and others that hold what only documentation
 * says. {@link NativeName} knows the file names of natives.
 */
package org.envmatrix.binding.release;
