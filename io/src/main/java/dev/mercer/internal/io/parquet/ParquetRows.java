package dev.mercer.internal.io.parquet;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.io.source.Spool;
import dev.mercer.numeric.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rows of a Parquet file, or of a folder's part files one after another. */
public final class ParquetRows implements RowSource {
    private final Path root;
    private final List<Path> parts;
    private final Closeable owned;
    private final Request request;
    private final List<String> names;
    private boolean[] wanted;
    private int part;
    private ParquetFile file;
    private long number;

    /** For each of {@link #names}, its column in the open file, or else its value from the file's path. */
    private int[] places = new int[0];

    private String[] partitions = new String[0];

    private ParquetRows(Path root, List<Path> parts, Closeable owned, Request request) throws IOException {
        this.root = root;
        this.parts = parts;
        this.owned = owned;
        this.request = request;
        file = open(0);
        names = new ArrayList<>(file.names());
        Set<String> ofFolders = ParquetFolder.partitions(parts.get(0)).keySet();
        names.addAll(ofFolders.stream().filter(name -> !names.contains(name)).toList());
        if (!file.unreadable().isEmpty() && request.schema() == null) {
            request.note("Left out %s: lists, maps or binary data.", Names.listed(file.unreadable()));
        }
        wanted = new boolean[names.size()];
        Arrays.fill(wanted, true);
    }

    public static RowSource ofFile(Spool file, Request request) throws IOException {
        return new ParquetRows(file.path(), List.of(Path.of("")), file, request);
    }

    public static RowSource ofFolder(Path folder, Request request) throws IOException {
        return new ParquetRows(folder, ParquetFolder.parts(folder, request.source()), () -> {}, request);
    }

    private ParquetFile open(int index) throws IOException {
        return ParquetFile.open(root.resolve(parts.get(index)), source(index));
    }

    private String source(int index) {
        String relative = Names.printable(parts.get(index).toString());
        return relative.isEmpty() ? request.source() : request.source() + "/" + relative;
    }

    @Override
    public Optional<List<String>> names() {
        return Optional.of(names);
    }

    @Override
    public void select(boolean[] chosen) {
        wanted = chosen.clone();
        matchColumns();
    }

    private void matchColumns() {
        Map<String, String> values = ParquetFolder.partitions(parts.get(part));
        Names inFile = new Names(file.names());
        places = new int[names.size()];
        partitions = new String[names.size()];
        for (int j = 0; j < places.length; j++) {
            places[j] = wanted[j] ? inFile.indexOf(names.get(j)) : Names.ABSENT;
            partitions[j] = wanted[j] ? values.getOrDefault(names.get(j), "") : "";
            if (wanted[j] && places[j] == Names.ABSENT && !values.containsKey(names.get(j))) {
                throw new InputException(source(part) + " has no column " + Names.quoted(names.get(j))
                        + ", unlike the first file in its folder; keep only one table's parts there");
            }
        }
    }

    @Override
    public boolean next(Row row) throws IOException {
        while (!file.advance()) {
            if (part + 1 == parts.size()) {
                return false;
            }
            file.close();
            file = open(++part);
            matchColumns();
        }
        row.start(++number);
        for (int j = 0; j < places.length; j++) {
            if (places[j] == Names.ABSENT) {
                row.add(partitions[j]);
            } else {
                file.addCell(places[j], row);
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        try (owned) {
            file.close();
        }
    }
}
