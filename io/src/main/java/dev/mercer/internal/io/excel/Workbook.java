package dev.mercer.internal.io.excel;

import dev.mercer.internal.io.source.Limits;
import dev.mercer.numeric.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;

/**
 * The parts of an .xlsx file that its sheets share (ECMA-376). They are read here because the small libraries know
 * neither merged cells, nor ISO dates, nor Strict Open XML.
 */
final class Workbook implements Closeable {
    record Sheet(String name, String part, boolean visible) {}

    private record Link(String id, String type, String part) {}

    private final ZipFile zip;
    private final Map<String, ZipEntry> parts = new HashMap<>();
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    private final List<CellFormat> styles = new ArrayList<>();
    private boolean from1904;

    Workbook(Path file, String source) throws IOException, XMLStreamException {
        zip = new ZipFile(file.toFile());
        try {
            zip.stream().forEach(entry -> parts.put(key(entry.getName()), entry));
            if (!parts.containsKey("[content_types].xml")) {
                throw notAWorkbook(source);
            }
            verify(Files.size(file), source);
            String main = find(links(""), "/officeDocument").orElseThrow();
            if (!main.endsWith(".xml")) {
                throw notAWorkbook(source);
            }
            read(main);
            if (sheets.isEmpty()) {
                throw notAWorkbook(source);
            }
        } catch (IOException | XMLStreamException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    private static InputException notAWorkbook(String source) {
        return new InputException(source + " is a zip file but not an .xlsx workbook; unpack it or, if it is a"
                + " spreadsheet of another kind, save it as .xlsx or CSV");
    }

    private static String key(String part) {
        return part.replace('\\', '/').toLowerCase(Locale.ROOT);
    }

    /** Checks each part's size and checksum, which {@link ZipFile} does not. */
    private void verify(long packed, String source) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long unpacked = 0;
        for (ZipEntry entry : parts.values()) {
            CRC32 checksum = new CRC32();
            try (InputStream part = zip.getInputStream(entry)) {
                for (int count = part.read(buffer); count >= 0; count = part.read(buffer)) {
                    checksum.update(buffer, 0, count);
                    unpacked += count;
                    Limits.checkUnpacked(source, packed, unpacked);
                }
            }
            if (checksum.getValue() != entry.getCrc()) {
                throw new ZipException("a checksum is wrong");
            }
        }
    }

    XmlPart open(String part) throws IOException, XMLStreamException {
        ZipEntry entry = parts.get(key(part));
        if (entry == null) {
            throw new ZipException("a part is missing");
        }
        return new XmlPart(zip.getInputStream(entry));
    }

    /** The parts that a part refers to. The package itself has the empty name. */
    private List<Link> links(String part) throws IOException, XMLStreamException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        List<Link> links = new ArrayList<>();
        try (XmlPart xml = open(folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
            while (xml.nextIn("Relationships", "Relationship")) {
                String target = xml.attribute("Target");
                String path = target.startsWith("/") ? target.substring(1) : folder + target;
                links.add(new Link(xml.attribute("Id"), xml.attribute("Type"), path));
            }
        }
        return links;
    }

    private Optional<String> find(List<Link> links, String type) {
        return links.stream()
                .filter(link -> link.type().endsWith(type) && parts.containsKey(key(link.part())))
                .map(Link::part)
                .findFirst();
    }

    private void read(String main) throws IOException, XMLStreamException {
        List<Link> links = links(main);
        Map<String, String> partOfId = new HashMap<>();
        links.forEach(link -> partOfId.put(link.id(), link.part()));
        try (XmlPart xml = open(main)) {
            while (xml.nextIn("workbook")) {
                if (xml.is("workbookPr")) {
                    from1904 |= List.of("1", "true").contains(xml.attribute("date1904"));
                } else if (xml.is("sheet")) {
                    boolean visible = List.of("", "visible").contains(xml.attribute("state"));
                    sheets.add(
                            new Sheet(xml.attribute("name"), partOfId.getOrDefault(xml.attribute("id"), ""), visible));
                }
            }
        }
        for (String part : find(links, "/sharedStrings").stream().toList()) {
            try (XmlPart xml = open(part)) {
                while (xml.nextIn("sst", "si")) {
                    strings.add(xml.richText());
                }
            }
        }
        for (String part : find(links, "/styles").stream().toList()) {
            try (XmlPart xml = open(part)) {
                readStyles(xml);
            }
        }
    }

    private void readStyles(XmlPart xml) throws XMLStreamException {
        Map<Integer, String> codes = new HashMap<>();
        Map<Integer, CellFormat> formats = new HashMap<>();
        while (xml.nextIn("styleSheet") && !xml.is("cellXfs")) {
            if (xml.is("numFmt")) {
                codes.put(formatId(xml), xml.attribute("formatCode"));
            }
        }
        while (xml.nextIn("cellXfs", "xf")) {
            styles.add(formats.computeIfAbsent(formatId(xml), id -> CellFormat.of(id, codes.get(id))));
        }
    }

    private static int formatId(XmlPart xml) {
        return Integer.parseInt("0" + xml.attribute("numFmtId"));
    }

    List<Sheet> sheets() {
        return sheets;
    }

    String string(int index) {
        return strings.get(index);
    }

    /** What a number stands for, in a cell of this style. */
    SheetCell number(double value, int style) {
        return (style < styles.size() ? styles.get(style) : CellFormat.GENERAL).cell(value, from1904);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
