package dev.mercer.cli.print;

import static dev.mercer.internal.columns.Names.printable;

import java.util.ArrayList;
import java.util.List;

/** Lines for a person to read. Whatever is added has its control characters spelled out. */
public final class Text implements Printable {
    private static final int LABEL_WIDTH = 25;
    private static final int WIDTH = 100;

    private final StringBuilder text = new StringBuilder();
    private final List<Entry> entries = new ArrayList<>();
    private final List<List<List<String>>> tables = new ArrayList<>();

    /** A row, or a paragraph with no label, as it was added. */
    public record Entry(boolean paragraph, String label, List<String> values) {}

    /** Adds one line, however long. */
    public Text line(String line) {
        text.append(printable(line).stripTrailing()).append('\n');
        return this;
    }

    /** Adds a block of our own text, keeping its line breaks. */
    public Text lines(String block) {
        block.lines().forEach(this::line);
        return this;
    }

    /** Adds a label and its value, which is wrapped beside it; each further value starts a line of its own. */
    public Text row(String label, String... values) {
        return row(label, List.of(values));
    }

    public Text row(String label, List<String> values) {
        entries.add(new Entry(false, label, List.copyOf(values)));
        String margin = padded(label + " ", LABEL_WIDTH);
        for (String value : values) {
            for (String part : wrapped(value, WIDTH - LABEL_WIDTH)) {
                line(margin + part);
                margin = " ".repeat(LABEL_WIDTH);
            }
        }
        return this;
    }

    /** Adds a row whose values are the items of a list. */
    public Text list(String label, List<String> items) {
        return row(label, items.stream().map(item -> "- " + item).toList());
    }

    /** Adds a paragraph, wrapped at spaces. */
    public Text paragraph(String paragraph) {
        entries.add(new Entry(true, "", List.of(paragraph)));
        wrapped(paragraph, WIDTH).forEach(this::line);
        return this;
    }

    /** Adds rows of cells in aligned columns; a header is just the first row. */
    public Text table(List<List<String>> rows) {
        tables.add(rows);
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int j = 0; j < row.size(); j++) {
                widths[j] = Math.max(widths[j], printable(row.get(j)).length());
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int j = 0; j < row.size(); j++) {
                line.append(padded(printable(row.get(j)), widths[j] + 2));
            }
            line(line.toString());
        }
        return this;
    }

    /** The rows and paragraphs, for a page that lays them out in its own way. */
    public List<Entry> entries() {
        return List.copyOf(entries);
    }

    /** The tables, likewise. */
    public List<List<List<String>>> tables() {
        return List.copyOf(tables);
    }

    @Override
    public String printed() {
        return text.toString();
    }

    static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    private static List<String> wrapped(String text, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (text.length() - start > width) {
            int space = text.lastIndexOf(' ', start + width);
            space = space > start ? space : text.indexOf(' ', start + width);
            if (space < 0) {
                break;
            }
            lines.add(text.substring(start, space));
            start = space + 1;
        }
        lines.add(text.substring(start));
        return lines;
    }
}
