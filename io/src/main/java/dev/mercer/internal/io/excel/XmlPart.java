package dev.mercer.internal.io.excel;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML part of a workbook, walked element by element. Namespaces play no part, so Strict Open XML reads alike. */
final class XmlPart implements Closeable {
    private static final XMLInputFactory FACTORY = new InputFactoryImpl();

    /** How a workbook writes a character that XML cannot hold. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final InputStream bytes;
    private final XMLStreamReader xml;

    XmlPart(InputStream bytes) throws XMLStreamException {
        this.bytes = bytes;
        xml = FACTORY.createXMLStreamReader(bytes);
    }

    /** Moves to the start of the next element; false if {@code parent}, or the part, ends first. */
    boolean nextIn(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            } else if (event == XMLStreamConstants.END_ELEMENT && is(parent)) {
                break;
            }
        }
        return false;
    }

    /** The same, for the next element of this name. */
    boolean nextIn(String parent, String name) throws XMLStreamException {
        while (nextIn(parent)) {
            if (is(name)) {
                return true;
            }
        }
        return false;
    }

    boolean is(String name) {
        return xml.getLocalName().equals(name);
    }

    /** The element's attribute; empty if it has none. */
    String attribute(String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    String text() throws XMLStreamException {
        return xml.getElementText();
    }

    /** The runs of a string that may have several fonts, joined, without their phonetic guides. */
    String richText() throws XMLStreamException {
        String parent = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        while (nextIn(parent)) {
            if (is("t")) {
                text.append(text());
            } else if (is("rPh") && nextIn("rPh", "t")) {
                text();
            }
        }
        return text.indexOf("_x") < 0 ? text.toString() : ESCAPE.matcher(text).replaceAll(XmlPart::unescaped);
    }

    private static String unescaped(MatchResult escape) {
        return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
