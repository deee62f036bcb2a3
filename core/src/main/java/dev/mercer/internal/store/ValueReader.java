package dev.mercer.internal.store;

import dev.mercer.internal.store.Node.Tag;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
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
    private final BodyInput body;
    private final int version;

    private ValueReader(BodyInput body, int version) {
        this.version = version;
        this.body = body;
    }

    /** The one record in the body of a file of this {@code version}, in the current format. */
    static Node read(BodyInput body, int version) throws IOException {
        if (new ValueReader(body, version).value(0) instanceof Node root && body.remaining() == 0) {
            return root;
        }
        throw new InputException("it does not hold exactly one record");
    }

    private @Nullable Object value(int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new InputException("its values are nested more than " + DEEPEST + " deep");
        }
        ByteBuffer buffer = body.ready(1 + Long.BYTES);
        return switch (TAGS[buffer.get()]) {
            case NOTHING -> null;
            case FALSE -> false;
            case TRUE -> true;
            case INTEGER -> buffer.getLong();
            case REAL -> buffer.getDouble();
            case TEXT -> text();
            case REALS -> array(new double[length(Double.BYTES)], Double.BYTES);
            case INTS -> array(new int[length(Integer.BYTES)], Integer.BYTES);
            case LONGS -> array(new long[length(Long.BYTES)], Long.BYTES);
            case LIST -> values(length(1), depth);
            case RECORD -> node(depth);
            case REPEAT -> nodes.get(buffer.getInt());
        };
    }

    private List<@Nullable Object> values(int count, int depth) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(value(depth + 1));
        }
        return values;
    }

    private Node node(int depth) throws IOException {
        int index = body.ready(Integer.BYTES).getInt();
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

    private String text() throws IOException {
        return new String(array(new byte[length(1)], 1), StandardCharsets.UTF_8);
    }

    private int length(int width) throws IOException {
        int length = body.ready(Integer.BYTES).getInt();
        if (length < 0 || length > body.remaining() / width) {
            throw new InputException("it announces " + length + " items that it has no room for");
        }
        return length;
    }

    /** Fills an array whose cells are {@code width} bytes wide, a window at a time. */
    private <A> A array(A array, int width) throws IOException {
        for (int from = 0, count, length = Array.getLength(array); from < length; from += count) {
            ByteBuffer window = body.ready(width);
            count = Math.min(length - from, Math.max(window.remaining() / width, 1));
            int end = window.position() + count * width;
            if (array instanceof double[] reals) {
                window.asDoubleBuffer().get(reals, from, count);
            } else if (array instanceof int[] ints) {
                window.asIntBuffer().get(ints, from, count);
            } else if (array instanceof long[] longs) {
                window.asLongBuffer().get(longs, from, count);
            } else {
                window.get((byte[]) array, from, count);
            }
            window.position(end);
        }
        return array;
    }
}
