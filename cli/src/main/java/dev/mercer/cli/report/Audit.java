package dev.mercer.cli.report;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;
import dev.mercer.cli.print.Figures;
import dev.mercer.cli.print.Text;
import dev.mercer.model.Assessment;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The dated record of one certification.
 *
 * @param subject the file of the model, or of another tool's predictions
 * @param vouched whether the user overruled the checks for copies, training rows and time order
 * @param arguments what followed {@code mercer certify}
 */
public record Audit(Path subject, Path table, Evidence evidence, boolean vouched, List<String> arguments) {
    private static final int MOST_RUNS = 40;

    /** Writes the page, dated now. */
    public void write(Path file) throws IOException {
        String date = DateTimeFormatter.ofPattern("yyyy-MM-dd 'at' HH:mm 'UTC'", Locale.ROOT)
                .withZone(ZoneOffset.UTC)
                .format(Instant.now());
        Assessment assessment = evidence.assessment();
        List<String> command = new ArrayList<>(List.of("mercer", "certify"));
        command.addAll(arguments);
        List<Section> sections = List.of(
                evidence.subgroups()
                        .map(each -> new Section("Subgroups", each.lead()).with(each.addTable(new Text())))
                        .orElse(new Section("", "")),
                files(),
                account(),
                new Section("Assumptions", "A guarantee holds only if all of these do.").withBullets(assumptions()),
                new Section("Notes on the data", "").withBullets(evidence.notes()),
                new Section("How to recompute it", "Files with the same digests give the same figures.")
                        .withCommand(command));
        String subtitle = subject + " was tested on " + evidence.rows().source() + " on " + date + ".";
        Verdict verdict = Verdict.of(evidence.task(), assessment, Figures.count(assessment.rows(), "row"))
                .after(evidence.refutations());
        new Page("Audit record", evidence.target(), subtitle, verdict, sections).write(file);
    }

    private Section files() throws IOException {
        Text text = new Text().row("Tested", digests(subject)).row("Labelled rows", digests(table));
        return new Section("The files", "").with(text);
    }

    private Section account() {
        Table rows = evidence.rows();
        Assessment assessment = evidence.assessment();
        Column answers = rows.column(evidence.target());
        int[] unlabelled = rowNumbers(answers::missing);
        int labelled = rows.rows() - unlabelled.length;
        // Matching rows are scored after all when they give the larger bound, or there are no others.
        boolean allScored = !evidence.seen().isEmpty() && assessment.rows() == labelled;
        String seen = allScored ? "Seen in training, yet scored" : "Left out: seen in training";
        Text text = new Text().row("Read", Figures.count(rows.rows(), "row"));
        text.row("Left out: no target", listed(unlabelled)).row(seen, listed(rowNumbers(evidence.seen()::get)));
        int repeats = labelled - assessment.rows() - evidence.seen().cardinality();
        if (repeats > 0) {
            String copies = Figures.count(repeats, "row") + ", since the bound is larger without them";
            text.row("Left out: may be copies", copies);
        }
        Certificate certificate = assessment.certificate();
        String groups = certificate.grouped() ? " in " + Figures.count(certificate.units(), "group") : "";
        text.row("Scored", Figures.count(assessment.rows(), "row") + groups);
        Section section = new Section("The rows", "Rows are numbered as in their file.").with(text);
        if (!assessment.classes().isEmpty()) {
            section.tables.add(ClassCharts.table(assessment));
        }
        return section;
    }

    private int[] rowNumbers(IntPredicate chosen) {
        Table rows = evidence.rows();
        return IntStream.range(0, rows.rows())
                .filter(chosen)
                .map(rows::rowNumber)
                .toArray();
    }

    /** "3 rows: 7, 12–13". */
    private static String listed(int[] numbers) {
        List<String> runs = new ArrayList<>();
        int from = 0;
        for (int to = 1; from < numbers.length && runs.size() < MOST_RUNS; to++) {
            if (to == numbers.length || numbers[to] != numbers[to - 1] + 1) {
                runs.add(numbers[from] + (to - from > 1 ? "–" + numbers[to - 1] : ""));
                from = to;
            }
        }
        String rest = from < numbers.length ? " and " + Figures.count(numbers.length - from) + " more" : "";
        return numbers.length == 0
                ? "none found"
                : Figures.count(numbers.length, "row") + ": " + String.join(", ", runs) + rest;
    }

    private List<String> assumptions() {
        Certificate certificate = evidence.assessment().certificate();
        String units = certificate.grouped() ? "groups" : "rows";
        List<String> assumptions = new ArrayList<>(List.of(
                "The scored " + units + " are independent draws, and new " + units + " come from the same population.",
                "They played no part in fitting, tuning or choosing the model.",
                "Their targets are right, and no row was removed or kept because of its error.",
                "The confidence" + (certificate.measure() instanceof Measure.CappedRmse ? ", the cap" : "")
                        + " and the number of rows were fixed before any result was seen, and this is not the best"
                        + " of several tries."));
        if (vouched) {
            assumptions.add("The rows were vouched for with --independent, so they were not checked for copies or"
                    + " for an order in time.");
        }
        return assumptions;
    }

    /** The name and SHA-256 digest, as {@code sha256sum} prints it, of a file or of each file in a folder. */
    private static List<String> digests(Path path) throws IOException {
        boolean standardInput = path.toString().equals("-");
        if (standardInput || !(Files.isRegularFile(path) || Files.isDirectory(path))) {
            return List.of(path + " was read as a stream, so it has no digest; name a file to get one");
        }
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.isDirectory(path) ? Files.walk(path.resolve(".")) : Stream.of(path)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                lines.add(file.normalize() + ", " + Figures.count(Files.size(file), "byte"));
                lines.add("SHA-256 " + digest(file));
            }
        }
        return lines;
    }

    private static String digest(Path file) throws IOException {
        MessageDigest digest = Page.sha256();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
