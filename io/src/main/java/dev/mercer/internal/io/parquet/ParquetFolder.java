package dev.mercer.internal.io.parquet;

import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of Parquet part files, perhaps in subfolders named {@code column=value}. */
final class ParquetFolder {
    private static final int DEEPEST = 16;
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

    private ParquetFolder() {}

    /** Hive, Trino and Athena give their parts no extension. */
    private static boolean isPart(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        if (name.contains(".")) {
            return name.endsWith(".parquet") || name.endsWith(".parq") || name.endsWith(".pq");
        }
        try (InputStream start = Files.newInputStream(file)) {
            return Arrays.equals(start.readNBytes(MAGIC.length), MAGIC);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The part files, with part 2 before part 10, and without the hidden ones that writers leave beside them. */
    static List<Path> parts(Path folder, String source) throws IOException {
        Path root = folder.toRealPath();
        try (Stream<Path> files = Files.walk(root, DEEPEST)) {
            List<Path> parts = files.filter(file -> Files.isRegularFile(file) && !isHidden(root.relativize(file)))
                    .filter(ParquetFolder::isPart)
                    .map(root::relativize)
                    .sorted(Comparator.comparing(ParquetFolder::zeroPadded).thenComparing(Comparator.naturalOrder()))
                    .toList();
            if (parts.isEmpty()) {
                throw new InputException(source + " is a folder with no .parquet files in it; name a file");
            }
            Set<Path> seen = new HashSet<>();
            for (Path part : parts) {
                for (Path up = root.resolve(part).getParent(); up != null && seen.add(up); up = up.getParent()) {
                    // A table's log may lie above the folder that was named, but not above an unrelated one.
                    if (up.startsWith(root) || isPartition(root, up)) {
                        refuseVersioned(up, source);
                    }
                }
            }
            return parts;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static boolean isPartition(Path folder, Path table) {
        return table.relativize(folder).toString().matches("(data|[^/\\\\]*=[^/\\\\]*)([/\\\\][^/\\\\]*=[^/\\\\]*)*");
    }

    /** These formats leave replaced and deleted rows on disk, and only their logs say which files count. */
    private static void refuseVersioned(Path folder, String source) {
        String[] metadata = folder.resolve("metadata").toFile().list();
        String format = null;
        if (Files.isDirectory(folder.resolve("_delta_log"))) {
            format = "a Delta Lake";
        } else if (Files.isDirectory(folder.resolve(".hoodie"))) {
            format = "a Hudi";
        } else if (metadata != null && Arrays.stream(metadata).anyMatch(name -> name.contains(".metadata.json"))) {
            format = "an Iceberg";
        }
        if (format != null) {
            throw new InputException(source + " holds " + format + " table, whose files include rows that were replaced"
                    + " or deleted; read it with Spark or DuckDB, and write it as plain Parquet");
        }
    }

    private static String zeroPadded(Path file) {
        return NUMBER.matcher(file.toString())
                .replaceAll(digits -> "0".repeat(18 - digits.group().length()) + digits.group());
    }

    private static boolean isHidden(Path relative) {
        for (int i = 0; i < relative.getNameCount(); i++) {
            String name = relative.getName(i).toString();
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
                return true;
            }
        }
        return false;
    }

    /** The columns that a part's subfolders name, with their values. */
    static Map<String, String> partitions(Path relative) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < relative.getNameCount() - 1; i++) {
            String[] pair = relative.getName(i).toString().split("=", 2);
            if (pair.length == 2) {
                values.put(unescaped(pair[0]), pair[1].equals("__HIVE_DEFAULT_PARTITION__") ? "" : unescaped(pair[1]));
            }
        }
        return values;
    }

    private static String unescaped(String text) {
        return URLDecoder.decode(
                text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
    }
}
