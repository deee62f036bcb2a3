package dev.mercer.cli.report;

import dev.mercer.cli.print.Text;
import java.util.ArrayList;
import java.util.List;

/** One heading of a page and what stands under it, in this order. The lists are filled in after it is made. */
final class Section {
    /** A named share, whose bar takes {@code percent} of the room. */
    record Bar(String label, long percent, String figure) {}

    /** A table whose first column holds names, and whose others hold figures. */
    record Grid(String title, List<String> header, List<List<String>> rows, String caption) {}

    final String title;
    final String lead;
    final List<Bar> bars = new ArrayList<>();
    final List<Chart> charts = new ArrayList<>();
    final List<Grid> tables = new ArrayList<>();
    final List<String> commands = new ArrayList<>();
    final List<Text.Entry> entries = new ArrayList<>();
    final List<String> bullets = new ArrayList<>();

    /** Whether it stays closed until a reader opens it. */
    boolean folded;

    /** {@code lead} is the sentences that introduce it. */
    Section(String title, String lead) {
        this.title = title;
        this.lead = lead;
    }

    Section with(Text text) {
        entries.addAll(text.entries());
        text.tables().forEach(rows -> tables.add(new Grid("", rows.get(0), rows.subList(1, rows.size()), "")));
        return this;
    }

    Section foldedAway() {
        folded = true;
        return this;
    }

    Section withBullets(List<String> sentences) {
        bullets.addAll(sentences);
        return this;
    }

    /** Adds a command, with each word quoted as a POSIX shell needs. */
    Section withCommand(List<String> words) {
        commands.add(String.join(" ", words.stream().map(Section::quoted).toList()));
        return this;
    }

    boolean hasContent() {
        return bars.size() + charts.size() + tables.size() + commands.size() + entries.size() + bullets.size() > 0;
    }

    private static String quoted(String word) {
        return word.matches("[\\p{L}\\p{N}_./,:+-][\\p{L}\\p{N}_./,:=+-]*")
                ? word
                : "'" + word.replace("'", "'\\''") + "'";
    }
}
