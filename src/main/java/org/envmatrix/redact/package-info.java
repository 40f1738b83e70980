/**
 * Takes home folders, user names and addresses out of text that is going to be published: results,
 * logs, replies to bug reports and descriptions of machines. The way in is {@link
 * org.envmatrix.redact.Redaction}. {@link org.envmatrix.redact.Secrets} takes out the values of a
 * workload's variables. The package uses only {@code storage}.
 */
package org.envmatrix.redact;
