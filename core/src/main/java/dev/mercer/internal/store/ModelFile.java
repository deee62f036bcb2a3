package dev.mercer.internal.store;

import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** The model file's envelope: what it is, which version, how long, and whether it is intact. */
public final class ModelFile {
    static final int VERSION = 6;
    private static final int MOST_BYTES = Integer.MAX_VALUE - 64;

    private static final byte[] MAGIC = {(byte) 0x89, 'M', 'E', 'R', 'C', 'E', 'R', '\n'};
    private static final int CHECKED_HEADER_BYTES = 24;
    private static final int HEADER_BYTES = CHECKED_HEADER_BYTES + Integer.BYTES;
    private static final String REMEDY = "; restore it from a copy, or fit the model again";

    private ModelFile() {}

    public static void write(Record contents, StoredTypes types, OutputStream out) throws IOException {
        write(contents, types, VERSION, out);
    }

    /** The header describes the body, so that is encoded twice, which costs less than holding it. */
    @SuppressWarnings("ByteBufferBackingArray") // The buffer is a whole array.
    public static void write(Record contents, StoredTypes types, int version, OutputStream out) throws IOException {
        Node root = Packer.pack(contents, types);
        CRC32C checksum = new CRC32C();
        long length = ValueWriter.write(root, new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
        if (length > MOST_BYTES) {
            throw InputException.of(
                    "the model is past the limit of 2 GB for a file; make it smaller with %s", Setting.CENTRES);
        }
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        header.put(MAGIC).putInt(version).putLong(length).putInt((int) checksum.getValue());
        out.write(header.putInt(checksum(header.array())).array());
        ValueWriter.write(root, out);
    }

    /** Reads to the end of the stream. {@code name} is what messages call it. */
    public static <T extends Record> T read(InputStream in, String name, Class<T> type, StoredTypes types)
            throws IOException {
        ByteBuffer header = header(in.readNBytes(HEADER_BYTES), name);
        int version = header.getInt();
        long length = header.getLong();
        if (version > VERSION) {
            throw new InputException(name + " was written by a newer version of Mercer, in format " + version
                    + "; this one reads up to format " + VERSION + ", so upgrade it");
        }
        if (version < 1 || length < 0 || length > MOST_BYTES) {
            throw damaged(name, "its header is impossible");
        }
        BodyInput body = new BodyInput(whole(in, (int) length, name), (int) length);
        Node root = null;
        RuntimeException fault = null;
        try {
            root = ValueReader.read(body, version);
        } catch (RuntimeException e) {
            fault = e;
        }
        // Nothing is built from the values, and no fault of theirs is named, until the checksum has passed.
        if (header.getInt() != body.finish()) {
            throw damaged(name, "its checksum does not match");
        }
        if (in.read() >= 0) {
            throw damaged(name, "there are bytes after its end");
        }
        if (root == null) {
            throw malformed(name, Objects.requireNonNull(fault));
        }
        return contents(root, name, type, types);
    }

    /** A stream that has the body's {@code length} bytes, so that nothing is allocated on the header's word alone. */
    private static InputStream whole(InputStream in, int length, String name) throws IOException {
        try {
            if (in.available() >= length) {
                return in;
            }
        } catch (IOException e) {
            // A pipe that was opened as a file cannot tell.
        }
        byte[] body = in.readNBytes(length);
        if (body.length < length) {
            throw new InputException(name + " is cut short: it has " + (HEADER_BYTES + body.length) + " of its "
                    + (HEADER_BYTES + length) + " bytes" + REMEDY);
        }
        return new ByteArrayInputStream(body);
    }

    /** Whether a file that starts with this stream's bytes is a model, intact or not. */
    public static boolean recognises(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(HEADER_BYTES);
        return hasMagic(bytes) || intact(mended(bytes));
    }

    private static boolean hasMagic(byte[] bytes) {
        int shared = Math.min(bytes.length, MAGIC.length);
        return shared > 0 && Arrays.equals(bytes, 0, shared, MAGIC, 0, shared);
    }

    /** The header with the right magic in place, so that damage to the magic itself is told from a foreign file. */
    private static byte[] mended(byte[] bytes) {
        byte[] header = Arrays.copyOf(bytes, HEADER_BYTES);
        System.arraycopy(MAGIC, 0, header, 0, MAGIC.length);
        return header;
    }

    private static boolean intact(byte[] header) {
        return ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).getInt(CHECKED_HEADER_BYTES) == checksum(header);
    }

    /** The header, positioned after the magic bytes. */
    private static ByteBuffer header(byte[] bytes, String name) {
        boolean recognised = hasMagic(bytes);
        if (recognised && bytes.length < HEADER_BYTES) {
            throw new InputException(name + " is cut short: it has only " + bytes.length + " bytes" + REMEDY);
        }
        boolean intact = intact(mended(bytes));
        if (!recognised && !intact) {
            throw new InputException(name + " is not a Mercer model" + (bytes.length == 0 ? ": it is empty" : "")
                    + "; name a file that `mercer fit` wrote");
        }
        if (!recognised || !intact) {
            throw damaged(name, "its header's checksum does not match");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC.length);
    }

    private static <T extends Record> T contents(Node root, String name, Class<T> type, StoredTypes types) {
        try {
            return Unpacker.unpack(root, type, types);
        } catch (Unpacker.UnknownName e) {
            throw new InputException(
                    name + " uses " + e.getMessage() + ", which this program does not have; if that is a class of your"
                            + " own, pass it to Model.load, and otherwise upgrade to a newer version of Mercer",
                    e);
        } catch (RuntimeException e) {
            throw malformed(name, e);
        }
    }

    private static InputException malformed(String name, RuntimeException cause) {
        String fault = cause instanceof InputException ? cause.getMessage() : "its contents are malformed";
        return new InputException(name + " is damaged: " + fault + REMEDY, cause);
    }

    private static InputException damaged(String name, String fault) {
        return new InputException(name + " is damaged: " + fault + REMEDY);
    }

    private static int checksum(byte[] header) {
        CRC32C crc = new CRC32C();
        crc.update(header, 0, CHECKED_HEADER_BYTES);
        return (int) crc.getValue();
    }
}
