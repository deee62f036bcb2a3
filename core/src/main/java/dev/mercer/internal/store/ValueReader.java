package dev.mercer.internal.store;

import dev.mercer.internal.store.Node.Tag;
import dev.mercer.numeric.InputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inverse of {@link ValueWriter}. It believes no length that the remaining bytes cannot back. */
final class ValueReader {
    /** Far deeper than any kernel that anyone writes, and far short of the stack's end. */
    static final int DEEPEST = 200;

    private static final Tag[] TAGS = Tag.values();

    private final List<Node.Layout> layouts = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final ByteBuffer buffer;

    private final int version;

    private ValueReader(ByteBuffer buffer, int version) {
        this.version = version;
        this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The one record in the body of a file of this {@code version}, in the current format. */
    static Node read(ByteBuffer bytes, int version) {
        if (new ValueReader(bytes, version).value(0) instanceof Node root && !bytes.hasRemaining()) {
            return root;
        }
        throw new InputException("it does not hold exactly one record");
    }

    private @Nullable Object value(int depth) {
        if (depth > DEEPEST) {
            throw new InputException("its values are nested more than " + DEEPEST + " deep");
        }
        return switch (TAGS[buffer.get()]) {
            case NOTHING -> null;
            case FALSE -> false;
            case TRUE -> true;
            case INTEGER -> buffer.getLong();
            case REAL -> buffer.getDouble();
            case TEXT -> text();
            case REALS -> {
                double[] reals = new double[length(Double.BYTES)];
                cells(reals.length * Double.BYTES).asDoubleBuffer().get(reals);
                yield reals;
            }
            case INTS -> {
                int[] ints = new int[length(Integer.BYTES)];
                cells(ints.length * Integer.BYTES).asIntBuffer().get(ints);
                yield ints;
            }
            case LONGS -> {
                long[] longs = new long[length(Long.BYTES)];
                cells(longs.length * Long.BYTES).asLongBuffer().get(longs);
                yield longs;
            }
            case LIST -> values(length(1), depth);
            case RECORD -> node(depth);
            case REPEAT -> nodes.get(buffer.getInt());
        };
    }

    private List<@Nullable Object> values(int count, int depth) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(value(depth + 1));
        }
        return values;
    }

    private Node node(int depth) {
        int index = buffer.getInt();
        if (index == layouts.size()) {
            String type = text();
            List<String> fields = new ArrayList<>();
            for (int left = length(Integer.BYTES); left > 0; left--) {
                fields.add(text());
            }
            layouts.add(new Node.Layout(type, fields));
        }
        Node.Layout layout = layouts.get(index);
        Node node = Migrations.lift(new Node(layout, values(layout.fields().size(), depth)), version);
        nodes.add(node);
        return node;
    }

    private String text() {
        byte[] bytes = new byte[length(1)];
        buffer.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private int length(int width) {
        int length = buffer.getInt();
        if (length < 0 || length > buffer.remaining() / width) {
            throw new InputException("it announces " + length + " items that it has no room for");
        }
        return length;
    }

    private ByteBuffer cells(int bytes) {
        ByteBuffer cells = buffer.slice().order(ByteOrder.LITTLE_ENDIAN);
        buffer.position(buffer.position() + bytes);
        return cells;
    }
}
