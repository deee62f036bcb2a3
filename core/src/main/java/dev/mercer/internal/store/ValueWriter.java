package dev.mercer.internal.store;

import dev.mercer.internal.store.Node.Tag;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the values of a {@link Node} into bytes, as docs/model-format.md describes. */
final class ValueWriter {
    private final IdentityHashMap<Node.Layout, Integer> layouts = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Integer> written = new IdentityHashMap<>();
    private final byte[] bytes = new byte[BodyInput.WINDOW_BYTES];
    private final ByteBuffer window = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final OutputStream out;
    private long length;

    private ValueWriter(OutputStream out) {
        this.out = out;
    }

    /** Writes {@code root} a window at a time, and returns the number of bytes. */
    static long write(Node root, OutputStream out) throws IOException {
        ValueWriter writer = new ValueWriter(out);
        writer.value(root);
        writer.flush();
        return writer.length;
    }

    private void value(@Nullable Object value) throws IOException {
        if (value == null) {
            tag(Tag.NOTHING);
        } else if (value instanceof Boolean truth) {
            tag(truth ? Tag.TRUE : Tag.FALSE);
        } else if (value instanceof Long whole) {
            tag(Tag.INTEGER).putLong(whole);
        } else if (value instanceof Double real) {
            tag(Tag.REAL).putDouble(real);
        } else if (value instanceof String text) {
            tag(Tag.TEXT);
            text(text);
        } else if (value instanceof double[]) {
            tag(Tag.REALS);
            array(value, Double.BYTES);
        } else if (value instanceof int[]) {
            tag(Tag.INTS);
            array(value, Integer.BYTES);
        } else if (value instanceof long[]) {
            tag(Tag.LONGS);
            array(value, Long.BYTES);
        } else if (value instanceof List<?> list) {
            tag(Tag.LIST).putInt(list.size());
            for (Object each : list) {
                value(each);
            }
        } else {
            node((Node) value);
        }
    }

    private void node(Node node) throws IOException {
        Integer earlier = written.get(node);
        if (earlier != null) {
            tag(Tag.REPEAT).putInt(earlier);
            return;
        }
        Integer known = layouts.putIfAbsent(node.layout(), layouts.size());
        tag(Tag.RECORD).putInt(known == null ? layouts.size() - 1 : known);
        if (known == null) {
            text(node.layout().type());
            room(Integer.BYTES).putInt(node.layout().fields().size());
            for (String field : node.layout().fields()) {
                text(field);
            }
        }
        for (Object each : node.values()) {
            value(each);
        }
        written.put(node, written.size());
    }

    private void text(String text) throws IOException {
        array(text.getBytes(StandardCharsets.UTF_8), 1);
    }

    /** An array's length, and then its cells, which are {@code width} bytes wide. */
    private void array(Object array, int width) throws IOException {
        int cells = Array.getLength(array);
        room(Integer.BYTES).putInt(cells);
        for (int from = 0, count; from < cells; from += count) {
            count = Math.min(cells - from, room(width).remaining() / width);
            int end = window.position() + count * width;
            if (array instanceof double[] reals) {
                window.asDoubleBuffer().put(reals, from, count);
            } else if (array instanceof int[] ints) {
                window.asIntBuffer().put(ints, from, count);
            } else if (array instanceof long[] longs) {
                window.asLongBuffer().put(longs, from, count);
            } else {
                window.put((byte[]) array, from, count);
            }
            window.position(end);
        }
    }

    /** Writes a tag, and leaves room for one number after it. */
    @SuppressWarnings("EnumOrdinal")
    private ByteBuffer tag(Tag tag) throws IOException {
        return room(1 + Long.BYTES).put((byte) tag.ordinal());
    }

    private ByteBuffer room(int wanted) throws IOException {
        if (window.remaining() < wanted) {
            flush();
        }
        return window;
    }

    private void flush() throws IOException {
        out.write(bytes, 0, window.position());
        length += window.position();
        window.clear();
    }
}
