package dev.mercer.internal.store;

import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The model file's envelope: what it is, which version, how long, and whether it is intact. */
public final class ModelFile {
    static final int VERSION = 3;
    static final int MOST_BYTES = Integer.MAX_VALUE - 64;

    private static final byte[] MAGIC = {(byte) 0x89, 'M', 'E', 'R', 'C', 'E', 'R', '\n'};
    private static final int CHECKED_HEADER_BYTES = 24;
    private static final int HEADER_BYTES = CHECKED_HEADER_BYTES + Integer.BYTES;
    private static final String REMEDY = "; restore it from a copy, or fit the model again";

    private ModelFile() {}

    public static void write(Record contents, StoredTypes types, OutputStream out) throws IOException {
        write(contents, types, VERSION, out);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Both buffers are whole arrays.
    public static void write(Record contents, StoredTypes types, int version, OutputStream out) throws IOException {
        ByteBuffer body = ValueWriter.write(Packer.pack(contents, types));
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        header.put(MAGIC).putInt(version).putLong(body.limit()).putInt(checksum(body.array(), body.limit()));
        header.putInt(checksum(header.array(), CHECKED_HEADER_BYTES));
        out.write(header.array());
        // A file stream copies what it is given off the heap, so it gets a megabyte at a time.
        for (int from = 0, length; from < body.limit(); from += length) {
            length = Math.min(1 << 20, body.limit() - from);
            out.write(body.array(), from, length);
        }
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
        // This allocates as the bytes arrive, not on the header's word.
        byte[] body = in.readNBytes((int) length);
        if (body.length < length) {
            throw new InputException(name + " is cut short: it has " + (HEADER_BYTES + body.length) + " of its "
                    + (HEADER_BYTES + length) + " bytes" + REMEDY);
        }
        if (header.getInt() != checksum(body, body.length)) {
            throw damaged(name, "its checksum does not match");
        }
        if (in.read() >= 0) {
            throw damaged(name, "there are bytes after its end");
        }
        return contents(body, version, name, type, types);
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
        return ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).getInt(CHECKED_HEADER_BYTES)
                == checksum(header, CHECKED_HEADER_BYTES);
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

    private static <T extends Record> T contents(
            byte[] body, int version, String name, Class<T> type, StoredTypes types) {
        try {
            return Unpacker.unpack(ValueReader.read(ByteBuffer.wrap(body), version), type, types);
        } catch (Unpacker.UnknownName e) {
            throw new InputException(
                    name + " uses " + e.getMessage() + ", which this program does not have; if that is a class of your"
                            + " own, pass it to Model.load, and otherwise upgrade to a newer version of Mercer",
                    e);
        } catch (RuntimeException e) {
            String fault = e instanceof InputException ? e.getMessage() : "its contents are malformed";
            throw new InputException(name + " is damaged: " + fault + REMEDY, e);
        }
    }

    private static InputException damaged(String name, String fault) {
        return new InputException(name + " is damaged: " + fault + REMEDY);
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
