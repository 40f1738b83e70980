package org.envmatrix.report.format;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.envmatrix.report.square.ResultWords;
import org.envmatrix.report.square.Square;
import org.envmatrix.report.table.Groups;
import org.envmatrix.report.table.Labels;
import org.envmatrix.report.table.Tables;
import org.envmatrix.report.text.PlainText;
import org.envmatrix.report.text.Xml;
import org.envmatrix.verdict.CellResult;
import org.envmatrix.verdict.TestCounts;
import org.envmatrix.verdict.Verdict;

/** A suite for each host and a test for each cell. Only a pass is a passed test. */
public final class JUnitXml {
  private final XMLStreamWriter xml;

  private JUnitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static String render(Tables tables) {
    var text = new StringWriter();
    try {
      new JUnitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(tables);
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private void write(Tables tables) throws XMLStreamException {
    List<CellResult> all = tables.results().cells();
    xml.writeStartDocument("UTF-8", "1.0");
    startSuite("testsuites", tables.name(), all);
    for (var host : new TreeMap<>(Groups.of(all, CellResult::host)).entrySet()) {
      startSuite("testsuite", "Linux x86-64 with " + Labels.of(host.getKey()), host.getValue());
      for (CellResult cell : host.getValue()) {
        test(cell);
      }
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.close();
  }

  private void startSuite(String element, String name, List<CellResult> cells)
      throws XMLStreamException {
    List<String> endings = cells.stream().map(JUnitXml::ending).toList();
    startOnNewLine(element);
    attribute("name", name);
    attribute("tests", cells.size());
    attribute("failures", Collections.frequency(endings, "failure"));
    attribute("errors", Collections.frequency(endings, "error"));
    attribute("skipped", Collections.frequency(endings, "skipped"));
    attribute("time", seconds(cells.stream().mapToLong(cell -> cell.attempt().millis()).sum()));
  }

  private void test(CellResult cell) throws XMLStreamException {
    Verdict verdict = cell.verdict();
    startOnNewLine("testcase");
    attribute("classname", cell.axes().workload());
    attribute("name", cell.id());
    attribute("time", seconds(cell.attempt().millis()));
    String ending = ending(cell);
    xml.writeStartElement(ending);
    List<String> lines = details(cell);
    if (ending.equals("system-out")) {
      lines.add(0, message(cell));
    } else {
      attribute("message", message(cell));
    }
    if (ending.equals("failure") && verdict.cause() != null) {
      attribute("type", verdict.cause().word());
    }
    xml.writeCharacters(Xml.legal(String.join("\n", lines)));
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private static String message(CellResult cell) {
    Square square = Square.of(cell);
    return (cell.faulted() ? "broken on purpose: " : "")
        + square.words()
        + ": "
        + PlainText.line(Objects.toString(cell.verdict().evidence(), square.kind().meaning()));
  }

  private static List<String> details(CellResult cell) {
    List<String> lines = new ArrayList<>();
    TestCounts tests = cell.attempt().tests();
    if (tests != null) {
      lines.add("Tests: " + ResultWords.counts(tests));
      tests.failedNames().forEach(name -> lines.add("Failed: " + PlainText.line(name)));
    }
    if (cell.verdict().remedy() != null) {
      lines.add(PlainText.line(cell.verdict().remedy()));
    }
    return lines;
  }

  private static String ending(CellResult cell) {
    return switch (cell.verdict().status()) {
      case PASS -> "system-out";
      case FAIL -> cell.faulted() ? "skipped" : "failure";
      case ERROR -> "error";
      case LOADS, SKIPPED -> "skipped";
    };
  }

  private void startOnNewLine(String element) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, Xml.legal(value.toString()));
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }
}
