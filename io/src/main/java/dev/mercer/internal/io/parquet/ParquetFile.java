package dev.mercer.internal.io.parquet;

import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.io.source.Row;
import dev.mercer.numeric.InputException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet file, read row by row. Apache's decoders do the work; the footer and the pages are found here, since
 * Apache's own file reader needs Hadoop.
 */
final class ParquetFile implements Closeable {
    private static final int DEEPEST = 64;

    private final RandomAccessFile file;
    private final String source;
    private final List<ParquetColumn> columns = new ArrayList<>();
    private final Set<String> unreadable = new LinkedHashSet<>();
    private final Iterator<RowGroup> groups;
    private final @Nullable ColumnReader[] readers;
    private RowGroup group = new RowGroup();
    private long rowsLeft;
    private int leaves;

    /** Whether the file is nothing but a footer, as the {@code _metadata} beside a folder's parts is. */
    private boolean summary;

    private ParquetFile(RandomAccessFile file, String source) throws IOException {
        this.file = file;
        this.source = source;
        FileMetaData footer = footer();
        Iterator<SchemaElement> schema = footer.getSchema().iterator();
        addChildren(schema.next(), schema, "", 0, false, 0);
        if (columns.isEmpty()) {
            throw new InputException(source + " has no column of numbers, text or dates");
        }
        // Constant columns pack without limit, so rows are counted as the cells that they unpack to.
        long rows =
                footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).reduce(0, Math::addExact);
        Limits.checkUnpacked(source, file.length(), rows);
        groups = footer.getRow_groups().iterator();
        readers = new ColumnReader[columns.size()];
    }

    static ParquetFile open(Path path, String source) throws IOException {
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "r");
        try {
            return new ParquetFile(file, source);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw damaged(source, e);
        }
    }

    private static InputException damaged(String source, Exception cause) {
        for (Throwable inner = cause; inner != null; inner = inner.getCause()) {
            if (inner instanceof InputException known) {
                return known;
            }
        }
        return new InputException(source + " is a damaged or cut-short Parquet file; write or copy it again", cause);
    }

    private FileMetaData footer() throws IOException {
        byte[] magic = new byte[4];
        file.seek(file.length() - 8);
        int length = Integer.reverseBytes(file.readInt());
        file.readFully(magic);
        String end = new String(magic, StandardCharsets.ISO_8859_1);
        if (end.equals("PARE")) {
            throw encrypted();
        } else if (!end.equals("PAR1") || length > file.length() - 12) {
            throw new IOException("no footer");
        }
        summary = length == file.length() - 12;
        byte[] footer = new byte[length];
        file.seek(file.length() - 8 - length);
        file.readFully(footer);
        return Util.readFileMetaData(new ByteArrayInputStream(footer), length);
    }

    private InputException encrypted() {
        return new InputException(source + " is an encrypted Parquet file; write it again without encryption");
    }

    /** Walks the schema, which is a tree written depth first. A struct's fields become columns named a.b. */
    private void addChildren(
            SchemaElement parent,
            Iterator<SchemaElement> schema,
            String prefix,
            int optional,
            boolean inList,
            int depth) {
        if (depth > DEEPEST || leaves > Limits.COLUMNS) {
            throw new InputException(source + " is past the limit of " + Limits.COLUMNS + " columns, nested at most "
                    + DEEPEST + " deep");
        }
        for (int i = 0; i < parent.getNum_children(); i++) {
            SchemaElement child = schema.next();
            String name = inList ? prefix : prefix.isEmpty() ? child.getName() : prefix + "." + child.getName();
            int level = optional + (child.getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1);
            boolean repeated = inList || child.getRepetition_type() == FieldRepetitionType.REPEATED;
            name = repeated && !prefix.isEmpty() ? prefix : name;
            repeated |= ParquetColumn.isDocument(child);
            if (child.getNum_children() > 0) {
                addChildren(child, schema, name, level, repeated, depth + 1);
            } else if (!repeated && ParquetColumn.isReadable(child)) {
                columns.add(ParquetColumn.of(name, leaves++, child, level));
            } else {
                leaves++;
                unreadable.add(name);
            }
        }
    }

    List<String> names() {
        return columns.stream().map(ParquetColumn::name).toList();
    }

    /** The columns that a table cannot hold. */
    List<String> unreadable() {
        return List.copyOf(unreadable);
    }

    /** Moves to the next row; false at the end. The same columns must be read from every row. */
    boolean advance() {
        while (rowsLeft <= 0) {
            if (!groups.hasNext()) {
                return false;
            }
            group = groups.next();
            rowsLeft = group.getNum_rows();
            Arrays.fill(readers, null);
        }
        rowsLeft--;
        return true;
    }

    void addCell(int index, Row row) {
        ParquetColumn column = columns.get(index);
        try {
            ColumnReader reader = readers[index];
            if (reader == null) {
                ColumnChunk stored = group.getColumns().get(column.leaf());
                ColumnMetaData chunk = stored.getMeta_data();
                if (stored.isSetCrypto_metadata()) {
                    throw encrypted();
                } else if (summary) {
                    throw new InputException(source + " only describes other Parquet files; name their folder");
                } else if (chunk.getNum_values() != group.getNum_rows()) {
                    throw new IOException("a column is not as long as its row group");
                }
                ParquetPages pages = new ParquetPages(file, chunk, source);
                reader = new ColumnReaderImpl(column.descriptor(), pages, new PrimitiveConverter() {}, null);
                readers[index] = reader;
            }
            column.addCell(reader, row);
            reader.consume();
        } catch (IOException | RuntimeException e) {
            throw damaged(source, e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
