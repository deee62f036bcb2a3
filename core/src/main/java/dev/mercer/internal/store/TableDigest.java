package dev.mercer.internal.store;

import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256 of a table's names and cells, column by column, as docs/model-format.md defines it. */
public final class TableDigest {
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 14).order(ByteOrder.LITTLE_ENDIAN);
    private final MessageDigest digest;

    private TableDigest() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    public static String of(Table table) {
        TableDigest sum = new TableDigest();
        sum.room().putInt(table.rows());
        for (Column column : table.columns()) {
            sum.text(column.name());
            sum.text(column.type().name());
            if (column instanceof Column.Continuous values) {
                sum.numbers(values.values());
            } else if (column instanceof TextColumn text) {
                sum.labels(text);
            } else {
                sum.entries((Column.Sparse) column);
            }
        }
        sum.flush();
        return HexFormat.of().formatHex(sum.digest.digest());
    }

    private void numbers(double[] values) {
        for (int from = 0, length; from < values.length; from += length) {
            flush();
            length = Math.min(values.length - from, buffer.capacity() / Double.BYTES);
            buffer.asDoubleBuffer().put(values, from, length);
            buffer.position(length * Double.BYTES);
        }
    }

    /** Labels are numbered as they first appear, and spelled out only then. */
    private void labels(TextColumn column) {
        int[] numbers = new int[column.labels().size()];
        int seen = 0;
        for (int row = 0; row < column.rows(); row++) {
            if (column.missing(row)) {
                room().putInt(0);
            } else if (numbers[column.code(row)] > 0) {
                room().putInt(numbers[column.code(row)]);
            } else {
                numbers[column.code(row)] = ++seen;
                room().putInt(seen);
                text(column.text(row));
            }
        }
    }

    private void entries(Column.Sparse column) {
        SparsePoints points = column.points();
        for (int row = 0; row < points.rows(); row++) {
            room().putInt(points.start(row + 1) - points.start(row));
            for (int entry = points.start(row); entry < points.start(row + 1); entry++) {
                room().putInt(points.column(entry) + column.firstIndex()).putDouble(points.value(entry));
            }
        }
    }

    private void text(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        room().putInt(bytes.length);
        flush();
        digest.update(bytes);
    }

    private ByteBuffer room() {
        if (buffer.remaining() < Integer.BYTES + Double.BYTES) {
            flush();
        }
        return buffer;
    }

    private void flush() {
        digest.update(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
