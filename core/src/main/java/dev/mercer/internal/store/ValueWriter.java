package dev.mercer.internal.store;

import dev.mercer.internal.store.Node.Tag;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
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
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    private ValueWriter() {}

    /** The bytes of {@code root}, from position 0 to the limit. */
    static ByteBuffer write(Node root) {
        ValueWriter writer = new ValueWriter();
        writer.value(root);
        return writer.buffer.flip();
    }

    private void value(@Nullable Object value) {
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
        } else if (value instanceof double[] reals) {
            array(Tag.REALS, reals.length, Double.BYTES).asDoubleBuffer().put(reals);
        } else if (value instanceof int[] ints) {
            array(Tag.INTS, ints.length, Integer.BYTES).asIntBuffer().put(ints);
        } else if (value instanceof long[] longs) {
            array(Tag.LONGS, longs.length, Long.BYTES).asLongBuffer().put(longs);
        } else if (value instanceof List<?> list) {
            tag(Tag.LIST).putInt(list.size());
            list.forEach(this::value);
        } else {
            node((Node) value);
        }
    }

    private void node(Node node) {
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
            node.layout().fields().forEach(this::text);
        }
        node.values().forEach(this::value);
        written.put(node, written.size());
    }

    private void text(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        room(Integer.BYTES + (long) bytes.length).putInt(bytes.length).put(bytes);
    }

    /** Starts an array, and returns the space for its cells. */
    private ByteBuffer array(Tag tag, int length, int width) {
        tag(tag).putInt(length);
        ByteBuffer cells = room((long) length * width).slice().order(ByteOrder.LITTLE_ENDIAN);
        buffer.position(buffer.position() + length * width);
        return cells;
    }

    /** Writes a tag, and leaves room for one number after it. */
    @SuppressWarnings("EnumOrdinal")
    private ByteBuffer tag(Tag tag) {
        return room(1 + Long.BYTES).put((byte) tag.ordinal());
    }

    private ByteBuffer room(long bytes) {
        long needed = buffer.position() + bytes;
        if (needed > ModelFile.MOST_BYTES) {
            throw InputException.of(
                    "the model is past the limit of 2 GB for a file; make it smaller with %s", Setting.CENTRES);
        }
        if (bytes > buffer.remaining()) {
            int capacity = (int) Math.min(needed + needed / 4 + (1 << 16), ModelFile.MOST_BYTES);
            buffer =
                    ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
        }
        return buffer;
    }
}
