/**
 * Says what natives need, and whether it is there. A {@link Linker} holds natives against a {@link
 * LibrarySource}, which is a machine, an image or a CUDA release. {@link PackedNative} reads a
 * native from a jar, {@link JarBindings} tells which binding some jars hold, and {@link
 * ProgramNatives} brings these together for a whole class path. Nothing here loads a library.
 */
package org.envmatrix.link;
