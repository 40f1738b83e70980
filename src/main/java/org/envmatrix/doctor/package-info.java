/**
 * Examines this machine. {@link Doctor} is the way in. It gathers facts and findings, those of
 * natives from {@code link}, and leaves causes and remedies to {@code compat.check}. It loads no
 * library.
 */
package org.envmatrix.doctor;
