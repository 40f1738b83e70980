package org.envmatrix.report.page;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a log to its start, its end, and the lines around the evidence. */
final class LogExcerpt {
  private static final String GAP = "[...]\n";
  private static final Pattern COMPLAINT = Pattern.compile("Exception|Error|error");

  private LogExcerpt() {}

  static String of(String log, String quote, int longest) {
    if (log.length() <= longest) {
      return log;
    }
    int part = longest / 4;
    int middle = Math.max(2 * part, Math.min(find(log, quote), log.length() - 2 * part));
    int head = lineStart(log, part, part);
    int from = lineStart(log, middle - part, part);
    int to = lineStart(log, middle + part, part);
    int tail = lineStart(log, log.length() - part, part);
    return log.substring(0, head)
        + (head < from ? GAP : "")
        + log.substring(Math.max(head, from), to)
        + (to < tail ? GAP : "")
        + log.substring(Math.max(to, tail));
  }

  private static int find(String log, String quote) {
    int at = quote.isEmpty() ? -1 : log.indexOf(quote);
    Matcher complaint = COMPLAINT.matcher(log);
    return at >= 0 ? at : complaint.find() ? complaint.start() : 0;
  }

  /** A cut falls at the start of its line, unless that is far away. */
  private static int lineStart(String log, int at, int part) {
    int start = log.lastIndexOf('\n', at - 1) + 1;
    return at - start <= part / 4 ? start : at;
  }
}
