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
import java.util.HashSet;
import java.util.LinkedHashSet;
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
        names = columns();
        file = open(0);
        wanted = new boolean[names.size()];
        Arrays.fill(wanted, true);
    }

    /** The columns of all the parts, since a table may have gained or lost some while it was written. */
    private List<String> columns() throws IOException {
        List<String> all = new ArrayList<>();
        Set<String> unreadable = new LinkedHashSet<>();
        Set<Set<String>> layouts = new HashSet<>();
        for (int index = 0; index < parts.size(); index++) {
            Set<String> own = new LinkedHashSet<>();
            try (ParquetFile each = open(index)) {
                own.addAll(each.names());
                unreadable.addAll(each.unreadable());
            }
            own.addAll(ParquetFolder.partitions(parts.get(index)).keySet());
            if (layouts.add(own)) {
                Names known = new Names(all);
                List<String> added = own.stream()
                        .filter(name -> known.indexOf(name) == Names.ABSENT)
                        .toList();
                if (index > 0 && 2 * (own.size() - added.size()) <= Math.min(own.size(), all.size())) {
                    throw new InputException(source(index) + " has other columns than the files before it, such as "
                            + Names.quoted(added.get(0)) + "; keep only one table's parts in the folder");
                }
                all.addAll(added);
            }
        }
        if (!unreadable.isEmpty() && request.schema() == null) {
            request.note("Left out %s: lists, maps or binary data.", Names.listed(List.copyOf(unreadable)));
        }
        return all;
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
                request.note("Column %s is empty in the parts that lack it.", Names.quoted(names.get(j)));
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
