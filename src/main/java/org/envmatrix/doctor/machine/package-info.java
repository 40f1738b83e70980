/**
 * What a {@link Machine} has: its Java, its driver and GPUs, its toolkits and its search path.
 * {@link MachineLibraries} offers that path to the linker.
 */
package org.envmatrix.doctor.machine;
