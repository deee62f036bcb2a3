package dev.mercer.cli.report;

import dev.mercer.cli.print.Figures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** SHA-256 digests of files' bytes, as {@code sha256sum} prints them. */
final class Digests {
    private Digests() {}

    /** The name and digest of a file, or of each file in a folder. */
    static List<String> describe(Path path) throws IOException {
        boolean standardInput = path.toString().equals("-");
        if (standardInput || !(Files.isRegularFile(path) || Files.isDirectory(path))) {
            return List.of(path + " was read as a stream, so it has no digest; name a file to get one");
        }
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.isDirectory(path) ? Files.walk(path.resolve(".")) : Stream.of(path)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                lines.add(file.normalize() + ", " + Figures.count(Files.size(file), "byte"));
                lines.add("SHA-256 " + of(file));
            }
        }
        return lines;
    }

    private static String of(Path file) throws IOException {
        MessageDigest digest = sha256();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
