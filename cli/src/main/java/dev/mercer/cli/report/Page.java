package dev.mercer.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.model.Mercer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/**
 * What the template shows. Every string in it is plain text, which the template escapes.
 *
 * @param kind what sort of page it is, shown above the title
 */
record Page(String kind, String target, String subtitle, Verdict verdict, List<Section> sections) {
    /** The page with our own style and script, the only parts that the template leaves as they are. */
    record Document(Page page, String version, String style, String script, String scriptDigest) {}

    Page {
        sections = sections.stream().filter(Section::hasContent).toList();
    }

    /** Writes the file, whole or not at all. */
    void write(Path file) throws IOException {
        boolean charts = sections.stream().anyMatch(section -> !section.charts.isEmpty());
        String script = charts ? resource("echarts/echarts.min.js") + "\n" + resource("charts.js") : "";
        String digest = Base64.getEncoder().encodeToString(sha256().digest(script.getBytes(UTF_8)));
        String html = Mustache.compiler()
                .emptyStringIsFalse(true)
                .withEscaper(text -> Escapers.HTML.escape(Names.printable(text)))
                .compile(resource("page.mustache"))
                .execute(new Document(this, Mercer.version(), resource("page.css"), script, digest));
        AtomicFile.write(file, out -> out.write(html.getBytes(UTF_8)));
    }

    /** With the line ends that a browser reads, on which the script's digest depends. */
    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
